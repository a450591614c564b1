"""Hints between processes: "this room has moved". They may be lost; the pulse repairs that."""

import asyncio
import logging
from collections.abc import Callable
from typing import Any

import msgspec
from channels.layers import get_channel_layer

GROUP = "rooms"
SEND_SECONDS = 2
logger = logging.getLogger(__name__)


class Hint(msgspec.Struct):
    sender: str = ""
    moved: dict[int, int] = {}  # A room's key, and its new sequence number.
    presence: set[int] = set()  # Rooms in which someone came or went.
    signed_out: set[int] = set()  # Players.


async def publish(hint: Hint) -> None:
    """Never fails: what it tells of is already committed."""
    layer = get_channel_layer()
    if layer is None:
        return
    try:
        async with asyncio.timeout(SEND_SECONDS):
            await layer.group_send(GROUP, {"type": "hint", "hint": msgspec.msgpack.encode(hint)})
    except Exception as fault:
        logger.warning("Other workers could not be told of a change: %r", fault)
        await asyncio.sleep(0.5)  # Or an outage would fill the log.


class Relay:
    """Gathers this worker's hints, and sends them a batch at a time."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.layer: Any = get_channel_layer()
        self.pending = Hint(name)
        self.due = asyncio.Event()

    def moved(self, key: int, seq: int) -> None:
        if self.layer:
            self.pending.moved[key] = seq
            self.due.set()

    def tell(self, hint: Hint) -> None:
        if self.layer:
            self.pending.moved |= hint.moved
            self.pending.presence |= hint.presence
            self.pending.signed_out |= hint.signed_out
            self.due.set()

    async def send(self) -> None:
        await self.due.wait()
        self.due.clear()
        hint, self.pending = self.pending, Hint(self.name)
        await publish(hint)

    async def listen(self, heard: Callable[[Hint], None]) -> None:
        channel = await self.layer.new_channel()
        await self.layer.group_add(GROUP, channel)
        while True:
            message = await self.layer.receive(channel)
            hint = msgspec.msgpack.decode(message["hint"], type=Hint)
            if hint.sender != self.name:
                heard(hint)
