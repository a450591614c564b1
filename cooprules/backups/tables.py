"""The tables that a set of migrations makes, and their counters of ids."""

from collections.abc import Collection, Mapping

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from cooprules.database import Migration, refuse_newer

Tables = Mapping[str, type[Model]]


def made_by(migrations: Collection[Migration]) -> Tables:
    """As they were then, so that a site can be backed up before its upgrade is migrated."""
    refuse_newer(migrations)
    state = MigrationLoader(None).project_state(list(migrations))
    models = state.apps.get_models(include_auto_created=True)
    stored = (model for model in models if model._meta.managed and not model._meta.proxy)
    return {model._meta.db_table: model for model in sorted(stored, key=str)}


def last_ids(connection: BaseDatabaseWrapper, tables: Tables) -> dict[str, int]:
    """The highest ever given out. History still names rooms that have been deleted."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT name, seq FROM sqlite_sequence")
            return {table: last for table, last in cursor.fetchall() if table in tables}
        found = {}
        for table, model in tables.items():
            if field := model._meta.auto_field:
                cursor.execute(
                    "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))",
                    [table, field.column],
                )
                found[table] = cursor.fetchone()[0] or 0
        return found


def count_on_from(connection: BaseDatabaseWrapper, tables: Tables, ids: Mapping[str, int]) -> None:
    """Counters only rise: a running worker may remember a room that the backup lacks."""
    current = last_ids(connection, tables)
    with connection.cursor() as cursor:
        for table, last in ids.items():
            field = tables[table]._meta.auto_field
            if field is None or last <= current.get(table, 0):
                continue
            if connection.vendor == "sqlite":
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
                cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
            else:
                cursor.execute(
                    "SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [table, field.column, last]
                )
