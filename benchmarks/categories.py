"""What lists and moderation cost with 700 categories and with 100,000, and what an import costs.

Two scratch SQLite sites are measured in turn, several times over, in processor time.
"""

import csv
import io
import random
import shutil
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from time import process_time

from benchmarks.scratch import FOLDER, Work, compare, file_of, use

# isort: split
from django.core.cache import cache
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from openpyxl import Workbook

from content.categories import drawing, lobby
from content.categories.duplicates import likely_duplicates
from content.categories.hauling import add_categories
from content.categories.models import Category, CategoryList
from content.moderation import submissions
from content.moderation.models import Suggestion
from cooprules.accounts.models import Player, User

SMALL, LARGE, LIST_SIZE = 700, 100_000, 500
chance = random.Random(1)


def invented(count: int, models: list[Category]) -> Iterator[Category]:
    """Subjects made of the starter lists' words, each as common as it is there."""
    words = [word for model in models for word in model.subject.split()]
    for model in chance.choices(models, k=count):
        subject = " ".join(chance.choices(words, k=chance.randint(4, 8)))
        yield Category(**model.columns() | {"subject": subject})


def build() -> tuple[list[Category], Client]:
    """Both sites have the same 25 entries waiting, and a room that has seen 200 categories."""
    use(SMALL)
    call_command("migrate", verbosity=0)
    models = list(Category.objects.order_by("pk"))
    Category.objects.filter(pk__gt=models[SMALL - 1].pk).delete()
    author = Player.objects.create(user=User.objects.create_superuser("admin"))
    for category in invented(20, models):
        submissions.suggest(Suggestion(**category.columns()), models[0].category_list, author)
    for number in range(5):
        own = CategoryList.objects.create(slug=f"own-{number}", name="Own", owner=author)
        add_categories(own, invented(4, models))
        submissions.submit(own)
    drawing.record([(1, model.pk, "offered") for model in models[:600:3]])
    client = Client()
    client.force_login(User.objects.get())
    use(LARGE)
    shutil.copy(file_of(SMALL), file_of(LARGE))
    while (missing := LARGE - Category.objects.public().count()) > 0:
        more = CategoryList.objects.create(slug=f"more-{missing}", name="More", state="public")
        add_categories(more, invented(min(missing, LIST_SIZE), models))
    return models, client


def at_both_sizes(models: list[Category], client: Client) -> None:
    def row(name: str, work: Work, repeats: int = 5) -> None:
        compare(name, (SMALL, LARGE), lambda size: work, repeats)

    def page(address: str) -> Work:
        assert client.get(address).status_code == 200
        return partial(client.get, address)

    def counted_afresh() -> None:
        cache.clear()
        lobby.overview(1, default, None)

    default = drawing.Filters()
    picky = drawing.Filters(lists=(1, 2, 3), exclude=("food", "animals"))
    fresh = list(invented(100, models))
    print("| ms | 700 categories | 100,000 | ratio |\n| --- | --- | --- | --- |")
    row("a draw", lambda: drawing.draw(1, default, None, 2))
    row("a draw from three lists, less two subjects", lambda: drawing.draw(1, picky, None, 2))
    row("recording an offer", lambda: drawing.record([(2, 1, "offered"), (2, 2, "offered")]))
    row("the lobby’s counts", lambda: lobby.overview(1, default, None))
    row("the same, with nothing kept", counted_afresh)
    row("a page of the queue", page("/admin/moderation/entry/"), 2)
    row("likely duplicates of 100 categories", lambda: likely_duplicates(fresh), 2)
    row("the draw for real cards", page("/games/ito/draw/"))
    row("the page of public lists", page("/lists/"), 2)
    row("a search", page("/lists/?q=coat+pocket"), 2)


def saved(categories: list[Category], suffix: str) -> Path:
    rows = [list(Category.COLUMNS), *(list(each.columns().values()) for each in categories)]
    path = FOLDER / f"{len(categories)}.{suffix}"
    if suffix == "csv":
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
    else:
        book = Workbook()
        for row in rows:
            book.worksheets[0].append(row)
        book.save(path)
    return path


def imports(models: list[Category]) -> None:
    print("\n| import_categories, into the large site | ms | rows added | INSERTs |")
    print("| --- | --- | --- | --- |")
    use(LARGE)
    for suffix in ("csv", "xlsx"):
        for count in (50, 5000, 50_000):
            path, slug = saved(list(invented(count, models)), suffix), f"{suffix}-{count}"
            start = process_time()
            with CaptureQueriesContext(connection) as queries, suppress(CommandError):
                call_command("import_categories", path, list=slug, stdout=io.StringIO())
            taken = 1000 * (process_time() - start)
            inserts = sum(query["sql"].startswith("INSERT") for query in queries)
            added = Category.objects.filter(category_list__slug=slug).count()
            print(f"| {count:,} rows of {suffix.upper()} | {taken:.0f} | {added:,} | {inserts} |")


if __name__ == "__main__":
    starter, browser = build()
    at_both_sizes(starter, browser)
    imports(starter)
