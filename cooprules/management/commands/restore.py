import shutil
import sys
import tempfile
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from cooprules.backups.restoring import restore


class Command(BaseCommand):
    help = "Put back all of a backup's data, on SQLite or PostgreSQL. Safe while serving."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="A file made by `backup`, or - for standard input.")
        parser.add_argument("--replace", action="store_true", help="Even if the site is in use.")

    def handle(self, *args: Any, file: str, replace: bool, **options: Any) -> None:
        # It is read twice, to check it and to load it, and a pipe can be read only once.
        with tempfile.TemporaryFile(dir=settings.DATA_DIR) as copy:
            try:
                with sys.stdin.buffer if file == "-" else open(file, "rb") as source:
                    shutil.copyfileobj(source, copy)
            except OSError as fault:
                raise CommandError(f"{file} cannot be read ({fault.strerror}).") from fault
            copy.seek(0)
            for news in restore(copy, replace):
                self.stdout.write(news)
