"""Long work takes SQLite's one write lock in short turns, so that rooms' moves get in between."""

import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from django.db import connection

ROWS_A_TURN = 200
LONGEST_PAUSE = 0.05
T = TypeVar("T")
# Or two imports would fill each other's pauses.
_one_at_a_time = threading.RLock()


def batches(rows: Sequence[T], size: int = ROWS_A_TURN) -> Iterator[Sequence[T]]:
    return (rows[at : at + size] for at in range(0, len(rows), size))


@contextmanager
def turn() -> Iterator[None]:
    """Goes round one transaction, and then leaves the lock free for twice as long.

    SQLite keeps no queue: a waiting writer sleeps and tries again, so it needs a gap to find.
    """
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        yield
        return
    with _one_at_a_time:
        began = time.monotonic()
        yield
        time.sleep(min(2 * (time.monotonic() - began), LONGEST_PAUSE))
