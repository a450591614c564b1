"""This process's rooms, and the tasks that look after them."""

import asyncio
import gc
import logging
import secrets
import sys
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from asgiref.sync import async_to_sync
from django.conf import settings
from django.db import transaction

from games.live import codes, door, leases, relay
from games.live.pulse import Pulse
from games.live.relay import Hint, Relay
from games.live.room import LiveRoom
from games.live.threads import query
from games.live.writer import Writer
from games.rules.refusal import Refused

logger = logging.getLogger(__name__)


class Worker:
    running: "Worker | None" = None

    def __init__(self) -> None:
        self.name = secrets.token_hex(8)
        self.loop = asyncio.get_running_loop()
        self.rooms: dict[int, LiveRoom] = {}
        self.by_code: dict[str, LiveRoom] = {}
        self.tasks: set[asyncio.Task[None]] = set()
        self.writer = Writer()
        self.relay = Relay(self.name)
        self.pulse = pulse = Pulse(self)
        for step in (pulse.follow_hints, pulse.write_leases, pulse.renew_leases, pulse.check_all):
            self.spawn(repeat(step))
        if self.relay.layer:
            self.spawn(repeat(self.relay.send))
            self.spawn(repeat(lambda: self.relay.listen(pulse.hear)))

    @classmethod
    def get(cls) -> "Worker":
        """Started by its first use, since daphne has no start-up event."""
        if cls.running is None:
            tune_interpreter()
            cls.running = cls()
        return cls.running

    def spawn(self, job: Coroutine[Any, Any, None]) -> None:
        task = self.loop.create_task(job)
        self.tasks.add(task)
        task.add_done_callback(self.finished)

    def finished(self, task: asyncio.Task[None]) -> None:
        self.tasks.discard(task)
        fault = None if task.cancelled() else task.exception()
        if fault and not isinstance(fault, Refused):
            logger.error("A background task failed", exc_info=fault)

    async def admit(self, typed: str, session: str, address: str) -> tuple[LiveRoom, int]:
        """The room, up to date, and the member's player; or a refusal."""
        live = self.by_code.get(codes.read(typed))
        known = live.snapshot if live else None
        snapshot, player = await query(door.admit, typed, session, address, known)
        key = snapshot.key
        if key not in self.rooms:
            expiries = await query(leases.read, [key], self.name)
            if key not in self.rooms:
                live = self.rooms[key] = LiveRoom(self, snapshot, expiries[key])
                self.by_code[snapshot.code] = live
                # A hint that came while it was being read found no room to go to.
                self.pulse.hear(Hint(moved={key: snapshot.room.seq + 1}))
        live = self.rooms[key]
        live.adopt(snapshot, known)
        return live, player

    def forget(self, key: int) -> None:
        del self.by_code[self.rooms.pop(key).snapshot.code]

    def hear_and_tell(self, hint: Hint) -> None:
        self.pulse.hear(hint)
        self.relay.tell(hint)


def tune_interpreter() -> None:
    # Moves make many short-lived objects and hardly any cycles, so collect seldom, and never
    # look again at what start-up made.
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)
    # A page's thread hands the interpreter back to the event loop within this time.
    sys.setswitchinterval(0.0002)


async def repeat(step: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await step()
        except Refused:  # The database is away, and that has been logged.
            await asyncio.sleep(1)
        except Exception as fault:
            logger.warning("A background task will be tried again: %r", fault)
            await asyncio.sleep(1)


def announce(hint: Hint) -> None:
    """From a page or a command: tell every worker, once the transaction is committed."""

    def send() -> None:
        if worker := Worker.running:
            worker.loop.call_soon_threadsafe(worker.hear_and_tell, hint)
        elif settings.REDIS_URL:
            async_to_sync(relay.publish)(hint)

    transaction.on_commit(send)
