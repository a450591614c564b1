"""A room over a WebSocket."""

import asyncio
import logging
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
FLOOD = 200  # Messages refused as too fast, with none let through, that close a socket.
logger = logging.getLogger(__name__)


def same_origin(scope: Any) -> bool:
    try:
        origin = urlsplit(caller.header(scope, b"origin")).netloc
    except ValueError:
        return False
    return bool(origin) and origin.lower() == caller.header(scope, b"host").lower()


class RoomConsumer(AsyncWebsocketConsumer):
    live: LiveRoom
    viewer: Viewer

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels' own loop would wait on the channel layer and hop threads for each message."""
        self.scope, self.base_send = scope, send
        self.sending = asyncio.Lock()  # Views leave in the order in which they were made.
        self.closed = False
        self.strikes = 0
        await receive()
        if not same_origin(scope):
            return await self.close()
        with suppress(OSError):  # The client has gone.
            await self.accept()
            try:
                self.live, self.viewer = await caller.admit(scope)
                self.live.add(self.viewer)
            except Refused as refusal:
                return await self.turn_away(refusal)
            self.viewer.wake()
            pump = asyncio.create_task(self.pump())
            try:
                while (message := await receive())["type"] == "websocket.receive":
                    if not self.viewer.ended:
                        await self.receive(message.get("text"))
            finally:
                self.closed = True
                pump.cancel()
                self.live.discard(self.viewer)
        return None

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        live, command = self.live, None
        try:
            live.allowances[self.viewer.player].spend()
            self.strikes = 0
            if text_data is None:
                raise Refused("malformed", gettext_noop("Send commands as text, not as binary."))
            if text_data == PING:
                async with self.sending:
                    return await self.write(PONG)
            command = commands.decode(text_data, live.snapshot.room.setup.kind)
            async with self.sending:
                # Held throughout, so the view that brings this move also brings its ack.
                await live.submit(self.sender, command)
                return await self.show(command.id)
        except Refused as refused:
            refusal = refused
        except OSError:
            raise
        except Exception:
            logger.exception("A command failed in room %d", live.snapshot.key)
            refusal = try_again()
        command_id = command.id if command else commands.id_of(text_data or "")
        async with self.sending:
            await self.write(telling.refused(refusal, command_id, live.snapshot))
        if refusal.code == "rate_limited":
            self.strikes += 1
            if self.strikes >= FLOOD:
                self.viewer.end(refusal)
            await asyncio.sleep(0.005)  # A flood waits its turn, and stops being read meanwhile.
        return None

    def sender(self, room: Room) -> str:
        return door.member_in(room, self.viewer.player).id

    async def pump(self) -> None:
        viewer, loop = self.viewer, asyncio.get_running_loop()
        with suppress(OSError):
            while True:
                await viewer.woken(loop)
                async with self.sending:
                    if viewer.ended:
                        return await self.turn_away(viewer.ended)
                    if viewer.behind:
                        await self.show()

    async def show(self, ack: str | None = None) -> None:
        viewer = self.viewer
        viewer.behind = viewer.ended is not None
        secrets = not viewer.screen and not viewer.ended
        await self.write(self.live.views.view(viewer.member, secrets, ack))

    async def write(self, frame: bytes) -> None:
        if not self.closed:
            await self.base_send({"type": "websocket.send", "text": frame.decode()})

    async def turn_away(self, refusal: Refused) -> None:
        await self.write(telling.refused(refusal))
        self.closed = True
        status = telling.status_of(refusal)
        await self.close(4000 + (status if status in (429, 503) else 403))
