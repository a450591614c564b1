"""How long SQLite's one write lock is held, in this thread's processor time."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from time import thread_time
from typing import Any
from unittest.mock import patch

from django.db import connection


@dataclass
class Watch:
    queries: int = 0
    holds: list[float] = field(default_factory=list)  # In seconds.
    since: float = 0

    def execute(self, run: Callable[..., Any], sql: str, *rest: Any) -> Any:
        self.queries += 1
        alone = not connection.in_atomic_block and sql.startswith(("INSERT", "UPDATE", "DELETE"))
        if alone or sql.startswith("BEGIN"):
            self.since = thread_time()
        result = run(sql, *rest)
        if alone:
            self.holds.append(thread_time() - self.since)
        return result

    def after(self, end: Callable[[], None]) -> Callable[[], None]:
        def ending() -> None:
            end()
            self.holds.append(thread_time() - self.since)
            # SQLite does this at the end of a commit, but only once it has released the lock.
            connection.connection.execute("PRAGMA wal_checkpoint")

        return ending


@contextmanager
def watching() -> Iterator[Watch]:
    watch = Watch()
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA wal_autocheckpoint = 0")
    with (
        connection.execute_wrapper(watch.execute),
        patch.object(connection, "commit", watch.after(connection.commit)),
        patch.object(connection, "rollback", watch.after(connection.rollback)),
    ):
        yield watch
