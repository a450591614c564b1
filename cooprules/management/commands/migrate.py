from typing import Any

from django.core.management.commands import migrate
from django.db import connections

from cooprules.database import applied, migration_lock, refuse_newer


class Command(migrate.Command):
    """Django's own, one process at a time, so that workers may start together."""

    def execute(self, *args: Any, **options: Any) -> Any:
        connection = connections[options["database"]]
        with migration_lock(connection):
            refuse_newer(applied(connection))
            return super().execute(*args, **options)
