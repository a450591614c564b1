"""Reads a whole site as it was at one moment, without holding up its moves."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from django.core.management import CommandError
from django.db import connections, transaction
from django.utils import timezone

from cooprules.backups import archive, tables
from cooprules.database import applied, reach

ROWS_A_BATCH = 1000


@contextmanager
def one_moment(alias: str) -> Iterator[None]:
    connection: Any = connections[alias]
    reach(connection)
    if connection.vendor == "sqlite":
        usual, connection.transaction_mode = connection.transaction_mode, "DEFERRED"
        with transaction.atomic(alias):  # The usual mode would take the write lock.
            connection.transaction_mode = usual
            yield
    else:
        with transaction.atomic(alias), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield


def lines(alias: str) -> Iterator[bytes]:
    connection = connections[alias]
    with one_moment(alias):
        migrations = applied(connection)
        if not migrations:
            raise CommandError(
                "There is no site in this database. Check COOPRULES_DATA_DIR and DATABASE_URL."
            )
        models = tables.made_by(migrations)
        ids = tables.last_ids(connection, models)
        yield archive.line(archive.Manifest(archive.FORMAT, timezone.now(), migrations, ids))
        for table, model in models.items():
            fields = [field.attname for field in model._meta.local_concrete_fields]
            query = model._base_manager.using(alias).order_by("pk").values_list(*fields)
            rows = query.iterator(ROWS_A_BATCH)
            while batch := list(islice(rows, ROWS_A_BATCH)):
                yield archive.line(archive.Batch(table, fields, batch))


def backup(alias: str) -> Iterator[bytes]:
    """The backup file's bytes."""
    return archive.compressed(lines(alias))
