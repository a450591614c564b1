"""Sharing one database among processes: limits on waiting, and one migration at a time."""

import sqlite3
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.db import Error
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

MIGRATING = 0x636F6F70  # An advisory lock's number: "coop".
A_DAY = 24 * 60 * 60

Migration = tuple[str, str]  # An app and a name.


def limit_waiting(connection: BaseDatabaseWrapper, **kwargs: Any) -> None:
    """For servers only, so that migrations, imports and backups take as long as they need.

    A frozen worker's transaction is ended before those who wait for its rooms give up.
    """
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(
                "SET idle_in_transaction_session_timeout = '5s';"
                " SET lock_timeout = '8s'; SET statement_timeout = '30s'"
            )


def reach(connection: BaseDatabaseWrapper) -> None:
    try:
        connection.ensure_connection()
    except Error as fault:
        advice = "Check DATABASE_URL, and that PostgreSQL is running."
        if connection.vendor == "sqlite":
            advice = f"Check {connection.settings_dict['NAME']}, or restore a backup."
        reason = str(fault).partition("\n")[0]
        raise CommandError(f"The database cannot be opened ({reason}). {advice}") from fault


def applied(connection: BaseDatabaseWrapper) -> set[Migration]:
    return set(MigrationRecorder(connection).applied_migrations())


def refuse_newer(migrations: Collection[Migration]) -> None:
    """This version would misread a later one's data, and write what that one cannot read."""
    if set(migrations) - MigrationLoader(None).graph.nodes.keys():
        raise CommandError(
            "This data is from a newer Cooprules. Upgrade, or restore an earlier backup into an "
            "empty database."
        )


@contextmanager
def migration_lock(connection: BaseDatabaseWrapper) -> Iterator[None]:
    """Waits for any other process that holds it. A crash releases it."""
    if connection.vendor == "sqlite":
        file = Path(connection.settings_dict["NAME"])
        lock_file = Path(f"{file}-migrating")
        if not file.exists():
            file.touch(mode=0o600)
        elif not lock_file.exists():  # Another command made it, for everyone to read.
            with suppress(PermissionError):
                file.chmod(0o600)
        # SQLite's own lock, on an empty file beside the database, works on every system.
        with closing(sqlite3.connect(lock_file, timeout=A_DAY)) as lock:
            lock.execute("BEGIN EXCLUSIVE")
            reach(connection)
            yield
    else:
        with closing(connection.copy()) as holder:
            reach(holder)
            with holder.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATING])
            yield
