"""Someone to wake when a room changes: an open socket or a waiting poll."""

from collections.abc import Callable

from games.rules.refusal import Refused
from games.rules.room.state import Member


class Viewer:
    __slots__ = ("ended", "member", "player", "screen", "session", "wake")

    def __init__(self, session: str, player: int, screen: bool, wake: Callable[[], None]) -> None:
        self.session = session
        self.player = player
        self.screen = screen  # It shows no secrets, whoever opened it.
        self.wake = wake  # Never waits and never raises, so one viewer cannot hold up another.
        self.member = ""
        self.ended: Refused | None = None

    def counts_as(self, member: Member) -> bool:
        """A TV left on does not mean that whoever opened it is at the table."""
        return not self.screen or member.role == "screen"

    def end(self, reason: Refused) -> None:
        self.ended = self.ended or reason
        self.wake()
