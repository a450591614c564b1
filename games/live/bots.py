"""Moves a room's bots, at a pace that people can follow, while a person is here to see it."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TYPE_CHECKING

from django.conf import settings
from msgspec.structs import replace

from games import bots
from games.rules import the_game
from games.rules.command import Command
from games.rules.refusal import Refused, gettext_noop
from games.rules.room.state import Room
from games.rules.the_game.moves import GoFirst, SetMark

if TYPE_CHECKING:
    from games.live.room import LiveRoom

thinkers = ThreadPoolExecutor(1, "bots")
RETRY_SECONDS = 1


def next_move(room: Room) -> tuple[str, Command] | None:
    game = room.game
    if not isinstance(game, the_game.State) or game.outcome:
        return None
    seats = [m.id for m in room.members if m.role == "bot" and m.id in game.players]
    if game.turn is None and len(seats) == len(game.players):
        return seats[0], GoFirst(id="bot")
    return bots.next_move(game, seats)


class Bots:
    def __init__(self, live: "LiveRoom") -> None:
        self.live = live
        self.playing = False
        self.watched = False

    def roll_call(self) -> None:
        members, here = self.live.snapshot.room.members, self.live.here
        seated = any(member.role == "bot" for member in members)
        self.watched = seated and any(m.role == "person" and m.id in here for m in members)

    def wanted(self) -> bool:
        return self.watched and self.live.snapshot.room.running

    def stir(self) -> None:
        if not self.playing and self.wanted():
            self.playing = True
            self.live.worker.spawn(self.play())

    async def play(self) -> None:
        loop, waited = asyncio.get_running_loop(), False
        try:
            while self.wanted():
                room = self.live.snapshot.room
                move = await loop.run_in_executor(thinkers, next_move, room)
                if self.live.snapshot.room is not room:
                    continue
                if move is None:
                    return
                # One pause a move, so that people's marks and chat cannot hold a bot up.
                if not waited and not isinstance(move[1], SetMark):
                    pace: float = settings.BOT_PACE
                    await asyncio.sleep(min(pace, room.moved_at + pace - time.time()))
                    waited = True
                with suppress(Refused):
                    await self.make(*move, room.seq)
                if self.live.snapshot.room.game != room.game:
                    waited = False
                elif self.live.snapshot.room is room:
                    await asyncio.sleep(RETRY_SECONDS)
        finally:
            self.playing = False

    async def make(self, member: str, command: Command, seq: int) -> None:
        def sender(room: Room) -> str:
            # It holds only for the state that it was thought out for, so no bot moves twice.
            if room.seq != seq:
                raise Refused("stale", gettext_noop("The game had moved on."))
            return member

        await self.live.submit(sender, replace(command, id=f"bot:{seq}"))
