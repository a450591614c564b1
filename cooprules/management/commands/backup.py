import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DEFAULT_DB_ALIAS

from cooprules import datafolder
from cooprules.backups import saving


class Command(BaseCommand):
    help = "Write all of the site's data to one file. Safe while serving."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="A new file, or - for standard output.")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        chunks = saving.backup(DEFAULT_DB_ALIAS)
        if file == "-":
            if sys.stdout.isatty():
                raise CommandError("Send the backup to a file. With Docker, pass -T.")
            sys.stdout.buffer.writelines(chunks)
            return
        if Path(file).exists():
            raise CommandError(f"{file} already exists. Choose another name.")
        try:
            datafolder.write_privately(Path(file), chunks, replace=True)
        except OSError as fault:
            raise CommandError(f"{file} cannot be written ({fault.strerror}).") from fault
        self.stdout.write(f"Backed up to {file}. It holds sign-ins, so keep it private.")
