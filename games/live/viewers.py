"""A socket or a waiting poll: someone to wake when the room changes."""

import asyncio

from games.rules.refusal import Refused


class Viewer:
    __slots__ = ("behind", "ended", "member", "player", "screen", "session", "waiter")

    def __init__(self, session: str, player: int, screen: bool) -> None:
        self.session = session
        self.player = player
        self.screen = screen  # It shows no secrets, whoever opened it.
        self.member = ""
        self.behind = False  # A flag, not a queue: a slow client skips views and costs no memory.
        self.ended: Refused | None = None
        self.waiter: asyncio.Future[None] | None = None

    def wake(self) -> None:
        self.behind = True
        if self.waiter and not self.waiter.done():
            self.waiter.set_result(None)

    def end(self, reason: Refused) -> None:
        self.ended = self.ended or reason
        self.wake()

    def woken(self, loop: asyncio.AbstractEventLoop) -> asyncio.Future[None]:
        self.waiter = loop.create_future()
        if self.behind:
            self.waiter.set_result(None)
        return self.waiter
