from typing import Any

from django.core.management.commands import migrate
from django.db import connections

from cooprules.database import migration_lock


class Command(migrate.Command):
    """Django's own, one process at a time, so that workers may start together."""

    def execute(self, *args: Any, **options: Any) -> Any:
        with migration_lock(connections[options["database"]]):
            return super().execute(*args, **options)
