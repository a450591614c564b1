"""Gives a site the starter lists, each list and each category once."""

import csv
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.db import connection, transaction

from content.categories.likeness import fingerprint
from content.categories.models import Category, CategoryList, Haul
from content.starter.ledger import first_time
from content.starter.models import Loaded

FOLDER = Path(__file__).with_name("starter")


@cache
def starter_lists() -> list[tuple[dict[str, str], list[dict[str, str]]]]:
    """Each list's details, and its rows."""
    lists = []
    for details in tomllib.loads((FOLDER / "lists.toml").read_text("utf-8"))["list"]:
        with (FOLDER / f"{details['slug']}.csv").open(encoding="utf-8", newline="") as file:
            lists.append((details, list(csv.DictReader(file))))
    return lists


def load_starter_lists(**kwargs: Any) -> None:
    tables = connection.introspection.table_names()
    if Haul._meta.db_table not in tables or Loaded._meta.db_table not in tables:
        return  # Only some migrations have run.
    lists = {f"list:{details['slug']}": details for details, _ in starter_lists()}
    categories = {}
    for details, rows in starter_lists():
        for row in rows:
            words = fingerprint(row["subject"], row["low"], row["high"])
            categories[f"category:{details['slug']}:{words}"] = details["slug"], row
    with transaction.atomic():
        new = first_time([*lists, *categories])
        CategoryList.objects.bulk_create(
            (
                CategoryList(**details, state=CategoryList.State.PUBLIC, starter=True)
                for key, details in lists.items()
                if key in new
            ),
            ignore_conflicts=True,  # A list that the site made under this slug stays its own.
        )
        ids = dict(CategoryList.objects.filter(starter=True).values_list("slug", "pk"))
        added = [
            Category(**row, category_list_id=ids[slug], reviewed=True).index_words()
            for key, (slug, row) in categories.items()
            if key in new and slug in ids
        ]
        Category.objects.bulk_create(added, ignore_conflicts=True)


def set_up_new_site() -> None:
    """Lets a command work before the site has ever been served. It upgrades no existing site."""
    if not connection.introspection.table_names():
        call_command("migrate", verbosity=0, interactive=False)
