from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError

from content.categories.hauling import add_categories
from content.categories.importing.limits import MAX_BYTES
from content.categories.importing.lines import Line, read_file
from content.categories.importing.plan import plan_import
from content.categories.loading import set_up_new_site
from content.categories.models import CategoryList
from content.categories.refusal import Refusal

SHOWN = 20


def listed(lines: list[Line]) -> str:
    shown = [f"Row {line.number}: {line.note}" for line in lines[:SHOWN]]
    if len(lines) > SHOWN:
        shown.append(f"And {len(lines) - SHOWN} more rows.")
    return "\n".join(shown)


class Command(BaseCommand):
    help = "Create or extend an approved public list from a CSV, TSV or XLSX file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--list", required=True, metavar="SLUG")
        parser.add_argument("--name", help="A new list's name. By default it follows the slug.")
        parser.add_argument("--language", default="en", help="A new list's language code.")

    def handle(self, file: Path, name: str | None, language: str, **options: Any) -> None:
        slug = options["list"]
        name = name or slug.replace("-", " ").replace("_", " ").strip().capitalize() or slug
        wanted = CategoryList(slug=slug, name=name, language=language, state="public")
        try:
            wanted.clean_fields()
            with file.open("rb") as opened:
                data = opened.read(MAX_BYTES + 1)
            self.load(data, wanted)
        except ValidationError as error:
            faults = (f"{field}: {said[0]}" for field, said in error.message_dict.items())
            raise CommandError(" ".join(faults)) from None
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        except Refusal as refusal:
            raise CommandError(f"Nothing was imported. {refusal}") from None

    def load(self, data: bytes, wanted: CategoryList) -> None:
        table = read_file(data)
        set_up_new_site()
        existing = CategoryList.objects.filter(slug=wanted.slug).first()
        if existing and existing.owner_id:
            raise Refusal(f"The list {existing.slug} is a player's own. Choose another slug.")
        plan = plan_import(table, existing)
        if plan.faulty:
            raise Refusal(f"Correct these rows:\n{listed(plan.faulty)}")
        added = add_categories(existing or wanted, (line.category for line in plan.new))
        skipped = len(table.sound) - added
        self.stdout.write(f"{wanted.slug}: {added} added, {skipped} skipped as duplicates.")
        if plan.duplicate:
            self.stderr.write(listed(plan.duplicate), self.style.WARNING)
        if plan.ignored_columns:
            ignored = ", ".join(plan.ignored_columns)
            self.stderr.write(f"Columns not imported: {ignored}.", self.style.WARNING)
