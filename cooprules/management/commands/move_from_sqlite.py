import tempfile
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import Error, connection, connections
from django.db.backends.sqlite3.base import DatabaseWrapper

from cooprules import datafolder
from cooprules.backups import saving
from cooprules.backups.restoring import restore

SOURCE = "source"


def open_alone(file: Path) -> DatabaseWrapper:
    """Nobody else can open it meanwhile, so no move is left behind."""
    given = {"ENGINE": "django.db.backends.sqlite3", "NAME": file, "OPTIONS": {"timeout": 1}}
    source = DatabaseWrapper(connection.settings_dict | given, SOURCE)
    try:
        with source.cursor() as cursor:
            for statement in ("PRAGMA locking_mode=EXCLUSIVE", "BEGIN EXCLUSIVE", "COMMIT"):
                cursor.execute(statement)
    except Error as fault:
        raise CommandError(
            f"{file} cannot be moved ({fault}). If its server is running, stop that first."
        ) from fault
    return source


class Command(BaseCommand):
    help = "Copy a stopped SQLite site into the PostgreSQL database that DATABASE_URL names."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "folder", nargs="?", type=Path, help="Its data folder, if that is not the usual one."
        )
        parser.add_argument("--replace", action="store_true", help="Even if PostgreSQL has a site.")

    def handle(self, *args: Any, folder: Path | None, replace: bool, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the PostgreSQL database to move to.")
        file = (folder or settings.DATA_DIR) / datafolder.DATABASE
        if not file.is_file():
            raise CommandError(f"There is no {file}. Name the old site's data folder.")
        connections[SOURCE] = open_alone(file)
        with tempfile.TemporaryFile(dir=settings.DATA_DIR) as copy:
            copy.writelines(saving.backup(SOURCE))
            copy.seek(0)
            for news in restore(copy, replace):
                self.stdout.write(news)
        datafolder.moved_mark(file).touch()
        connections[SOURCE].close()
        self.stdout.write(f"Use this DATABASE_URL from now on. {file} is kept as it was.")
