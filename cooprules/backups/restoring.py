"""Replaces a site's data with a backup's, in one transaction, even while it is being served."""

import secrets
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from typing import IO, Any

from django.conf import settings
from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.db import DEFAULT_DB_ALIAS, Error, OperationalError, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import BooleanField, CharField, IntegerField, TextField
from django.utils import timezone

from cooprules import datafolder
from cooprules.accounts.rekeying import adopt_sign_ins
from cooprules.backups import archive, saving, tables
from cooprules.backups.upgrading import upgraded
from cooprules.database import Migration, applied, migration_lock, refuse_newer

PEOPLE = ("accounts_player", "accounts_user")
ROOMS = "live_room"
LOCK_ATTEMPTS = 10
PLAIN = (BooleanField, CharField, IntegerField, TextField)


def restore(file: IO[bytes], replace: bool) -> Iterator[str]:
    """Yields what to tell the person who asked."""
    connection = connections[DEFAULT_DB_ALIAS]
    manifest, batches = archive.read(file)
    made_at = manifest.made_at
    refuse_newer(manifest.migrations)
    with migration_lock(connection), ExitStack() as scratch:
        present = applied(connection)
        if present and not replace and in_use(tables.made_by(present)):
            raise CommandError("This site is already in use. Add --replace to replace its data.")
        if present - manifest.migrations:
            manifest, batches = archive.read(scratch.enter_context(upgraded(file)))
        if present:
            yield keep_a_copy()
        migrate_as_far_as(connection, manifest.migrations)  # The rest follow the backup's data.
        models = tables.made_by(manifest.migrations)
        try:
            with transaction.atomic():
                rows = load(connection, models, batches)
                tables.count_on_from(connection, models, manifest.last_ids)
                adopt_sign_ins()
        except (Error, LookupError, ValueError, ValidationError) as fault:
            raise CommandError(f"The restore failed, and no data was changed: {fault}") from fault
    call_command("migrate", verbosity=0, interactive=False)
    cache.clear()
    yield f"Restored {rows:,} rows, as they were at {made_at:%Y-%m-%d %H:%M} UTC."


def in_use(models: tables.Tables) -> bool:
    return any(models[table]._base_manager.exists() for table in PEOPLE if table in models)


def migrate_as_far_as(connection: Any, migrations: set[Migration]) -> None:
    executor = MigrationExecutor(connection)
    everything = executor.migration_plan(executor.loader.graph.leaf_nodes())
    plan = [step for step in everything if (step[0].app_label, step[0].name) in migrations]
    executor.migrate(None, plan)


def keep_a_copy() -> str:
    name = f"before-restore-{timezone.now():%Y%m%d-%H%M%S}-{secrets.token_hex(2)}.backup"
    path = settings.DATA_DIR / name
    datafolder.write_privately(path, saving.backup(DEFAULT_DB_ALIAS))
    return f"The data that was here is kept in {path}"


def hold_writers(connection: Any, names: Iterable[str]) -> None:
    """Readers go on seeing the old data. On SQLite, the transaction itself does this."""
    for attempts_left in reversed(range(LOCK_ATTEMPTS)):
        try:
            with transaction.atomic(), connection.cursor() as cursor:
                cursor.execute(f"LOCK TABLE {', '.join(names)} IN EXCLUSIVE MODE")
            return
        except OperationalError:  # A deadlock with a move that held a later table.
            if not attempts_left:
                raise


def load(connection: Any, models: tables.Tables, batches: Iterable[archive.Batch]) -> int:
    names = [connection.ops.quote_name(table) for table in models]
    if connection.vendor == "postgresql":
        hold_writers(connection, names)
    rooms: Any = models[ROOMS]._base_manager
    seqs = dict(rooms.values_list("pk", "seq"))
    with connection.cursor() as cursor:
        for name in names:
            cursor.execute(f"DELETE FROM {name}")
    count = sum(insert(connection, models[batch.table], batch) for batch in batches)
    # A room that goes back in time still moves on in number, so workers and tables follow it.
    for key, seq in list(rooms.values_list("pk", "seq")):
        if seqs.get(key, seq) > seq:
            rooms.filter(pk=key).update(seq=seqs[key] + 1, words_seq=seqs[key] + 1)
    return count


def is_plain(field: Any) -> bool:
    """JSON holds its values just as the database takes them."""
    target = field.target_field if field.is_relation else field
    return isinstance(target, PLAIN) and not hasattr(target, "from_db_value")


def insert(connection: Any, model: Any, batch: archive.Batch) -> int:
    """Plain SQL, because saving models would send signals and stamp new times."""
    by_name = {field.attname: field for field in model._meta.local_concrete_fields}
    fields = [by_name[name] for name in batch.columns]
    for column, field in enumerate(fields):
        if not is_plain(field):
            for row in batch.rows:
                row[column] = field.get_db_prep_save(field.to_python(row[column]), connection)
    quote = connection.ops.quote_name
    into = f"{quote(batch.table)} ({', '.join(quote(field.column) for field in fields)})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {into} FROM STDIN") as copy:
                for row in batch.rows:
                    copy.write_row(row)
        else:
            places = ", ".join(["%s"] * len(fields))
            cursor.executemany(f"INSERT INTO {into} VALUES ({places})", batch.rows)
    return len(batch.rows)
