"""A room over a WebSocket."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from channels.generic.websocket import AsyncWebsocketConsumer

from games.live import caller, door, telling
from games.live.room import LiveRoom
from games.live.threads import try_again
from games.live.viewers import Viewer
from games.rules.refusal import Refused, gettext_noop
from games.rules.room import commands
from games.rules.room.state import Room

PING, PONG = '{"type":"ping"}', b'{"type":"pong"}'
FLOOD = 200  # A socket is closed once this many more messages were too fast than were let through.
logger = logging.getLogger(__name__)


def same_origin(scope: Any) -> bool:
    try:
        origin = urlsplit(caller.header(scope, b"origin")).netloc
    except ValueError:
        return False
    return bool(origin) and origin.lower() == caller.header(scope, b"host").lower()


class RoomConsumer(AsyncWebsocketConsumer):
    """One thing sends at a time, so views leave in the order in which they were made."""

    live: LiveRoom
    viewer: Viewer
    scope: Any
    base_send: Any
    send_now: Callable[[bytes], bool] | None

    def __init__(self) -> None:
        self.busy = False  # Sending, or answering a command, whose ack will bring the news.
        self.behind = False  # A flag, not a queue: a slow client skips views and costs no memory.
        self.blocked: asyncio.Task[None] | None = None  # A send that waits for the client to read.
        self.closed = False
        self.strikes = 0

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels' own loop would wait on the channel layer and hop threads for each message."""
        self.scope, self.base_send = scope, send
        # `serve` can send without waiting, mostly. daphne never can.
        self.send_now = scope.get("extensions", {}).get("send_now")
        await receive()
        with suppress(OSError):  # The client has gone.
            if not same_origin(scope):
                await self.close()
            elif await self.seated():
                try:
                    # A task of its own, or each message would be passed down through the routers.
                    await asyncio.create_task(self.listen(receive))
                finally:
                    self.closed = True
                    self.live.discard(self.viewer)
                    if self.blocked:
                        self.blocked.cancel()

    async def seated(self) -> bool:
        await self.accept()
        try:
            self.live, self.viewer = await caller.admit(self.scope, self.wake)
            self.busy = True
            self.live.add(self.viewer)
        except Refused as refusal:
            await self.turn_away(refusal)
            return False
        self.busy = False
        self.wake()
        return True

    async def listen(self, receive: Any) -> None:
        while (message := await receive())["type"] == "websocket.receive":
            while self.busy and self.blocked:
                await self.blocked  # A client that does not read is not read from either.
            if self.viewer.ended:
                continue
            self.busy = True
            answer = await self.answer(message.get("text"))
            if not (self.send_now and self.send_now(answer)):
                await self.send(answer.decode())
            self.busy = False
            if self.behind:
                self.wake()

    async def answer(self, text: str | None) -> bytes:
        live, viewer, command = self.live, self.viewer, None
        try:
            live.allowances[viewer.player].spend()
            self.strikes = max(0, self.strikes - 1)
            if text is None:
                raise Refused("malformed", gettext_noop("Send commands as text, not as binary."))
            if text == PING:
                return PONG
            command = commands.decode(text, live.snapshot.room.setup.kind)
            await live.submit(self.sender, command)
        except Refused as refused:
            refusal = refused
        except Exception:
            logger.exception("A command failed in room %d", live.snapshot.key)
            refusal = try_again()
        else:
            self.behind = viewer.ended is not None
            return live.views.view(viewer.member, not (viewer.screen or viewer.ended), command.id)
        if refusal.code == "rate_limited":
            self.strikes += 1
            if self.strikes >= FLOOD:
                viewer.end(refusal)
            await asyncio.sleep(0.005)  # A flood waits its turn, and is not read meanwhile.
        command_id = command.id if command else commands.id_of(text or "")
        return telling.refused(refusal, command_id, live.snapshot)

    def sender(self, room: Room) -> str:
        return door.member_in(room, self.viewer.player).id

    def wake(self) -> None:
        self.behind = True
        if self.busy:
            return
        viewer = self.viewer
        try:
            if self.send_now and not viewer.ended:
                view = self.live.views.view(viewer.member, not viewer.screen)
                self.behind = not self.send_now(view)
        except Exception:
            pass  # This runs inside someone else's move. `catch_up` meets the fault again.
        if self.behind:
            self.busy = True
            self.blocked = asyncio.create_task(self.catch_up())

    async def catch_up(self) -> None:
        viewer = self.viewer
        try:
            while self.behind and not self.closed:
                self.behind = False
                if viewer.ended:
                    await self.turn_away(viewer.ended)
                else:
                    await self.send(self.live.views.view(viewer.member, not viewer.screen).decode())
        except Exception as fault:
            self.closed = True
            if not isinstance(fault, OSError):
                logger.warning("A view could not be sent: %r", fault)
        self.busy = False

    async def turn_away(self, refusal: Refused) -> None:
        self.closed = True
        await self.send(telling.refused(refusal).decode())
        status = telling.status_of(refusal)
        await self.close(4000 + (status if status in (429, 503) else 403))
