import io
import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from content.categories.exporting import as_csv
from content.categories.loading import set_up_new_site
from content.categories.models import CategoryList


class Command(BaseCommand):
    help = "Write a list to standard output as CSV."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--list", required=True, metavar="SLUG")

    def handle(self, **options: Any) -> None:
        slug = options["list"]
        set_up_new_site()
        found = CategoryList.objects.filter(slug=slug).first() if slug.isascii() else None
        if found is None:
            raise CommandError(f"There is no list with the slug {slug!r}.")
        public = found.state == CategoryList.State.PUBLIC
        if isinstance(sys.stdout, io.TextIOWrapper):  # Whatever the terminal's own habits.
            sys.stdout.reconfigure(encoding="utf-8", newline="")
        self.stdout.write(
            as_csv(found.categories.public() if public else found.categories.in_use())
        )
