"""Commits all waiting moves together, so that many rooms share one wait for the disk."""

import asyncio
import enum
import logging
import time
from collections.abc import Sequence

from django.db import OperationalError, connection

from games.live import store, threads
from games.live.statements import Conflict
from games.live.store import Write

MAX_BATCH = 200
# After a busy batch, wait for the next to fill, in proportion to what its commit took. Waiting
# longer leaves the core idle, and each batch then meets cold caches.
LINGER = 1.5
MAX_LINGER = 0.008
DEADLOCK = "40P01"
logger = logging.getLogger(__name__)


class Fate(enum.Enum):
    COMMITTED = enum.auto()
    CONFLICT = enum.auto()
    UNCERTAIN = enum.auto()


def commit_batch(writes: Sequence[Write]) -> list[Fate]:
    """If the batch fails, halve it until the fault is one room's alone."""
    try:
        store.commit(writes)
    except Conflict:
        fate = Fate.CONFLICT
    except OperationalError as fault:
        fate = Fate.CONFLICT
        if getattr(fault.__cause__, "sqlstate", None) != DEADLOCK:
            logger.warning("%d moves could not be committed: %s", len(writes), fault)
            connection.close()
            return [Fate.UNCERTAIN] * len(writes)
    except Exception:
        fate = Fate.UNCERTAIN
        connection.close()
        if len(writes) == 1:
            logger.exception("A move in room %d could not be committed", writes[0].after.key)
    else:
        return [Fate.COMMITTED] * len(writes)
    if len(writes) == 1:
        return [fate]
    half = len(writes) // 2
    return commit_batch(writes[:half]) + commit_batch(writes[half:])


class Writer:
    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self.waiting: list[tuple[Write, asyncio.Future[Fate]]] = []
        self.draining: asyncio.Task[None] | None = None

    def commit(self, write: Write) -> asyncio.Future[Fate]:
        fate = self.loop.create_future()
        self.waiting.append((write, fate))
        if self.draining is None:
            self.draining = self.loop.create_task(self.drain())
        return fate

    async def drain(self) -> None:
        try:
            while self.waiting:
                batch, self.waiting = self.waiting[:MAX_BATCH], self.waiting[MAX_BATCH:]
                batch.sort(key=lambda each: each[0].row[0])  # One order of locks.
                writes = [write for write, _ in batch]
                began = time.monotonic()
                fates = await self.loop.run_in_executor(threads.movers, commit_batch, writes)
                for (_, future), fate in zip(batch, fates, strict=True):
                    if not future.done():
                        future.set_result(fate)
                if len(batch) > 1:
                    await asyncio.sleep(min(MAX_LINGER, LINGER * (time.monotonic() - began)))
        finally:
            self.draining = None
