"""Limits on use, each well above what real tables need. docs/deploying.md lists them."""

import time

from cooprules.ratelimit import Limit, scaled
from games.rules.refusal import Refused, gettext_noop

HOUR = 3600
WRONG_CODES = Limit("wrong-codes", 200, HOUR)  # For an address, which a whole class may share.
NEW_ROOMS = Limit("new-rooms", 300, HOUR)  # For an address.
NEW_SEATS = Limit("new-seats", 1000, HOUR)  # For an address.
REPORTS = Limit("reports", 30, HOUR)  # For a player.
HINTS = Limit("hints", 600, HOUR)  # For a player.
ROOMS_OWNED = 200
VIEWERS_A_MEMBER = 10  # Sockets and waiting polls.
COMMANDS_A_SECOND = 30
COMMAND_BURST = 600  # A script can play a whole game without a pause.


def too_fast() -> Refused:
    return Refused("rate_limited", gettext_noop("That is too much at once. Wait, and try again."))


def spend(limit: Limit, who: object) -> None:
    if not limit.spend(who):
        raise too_fast()


class Allowance:
    """A member's commands: a bucket that refills. Kept in memory, since every move draws on it."""

    __slots__ = ("at", "burst", "left", "rate")

    def __init__(self) -> None:
        self.rate, self.burst = scaled(COMMANDS_A_SECOND), scaled(COMMAND_BURST)
        self.left: float = self.burst
        self.at = time.monotonic()

    def spend(self) -> None:
        now = time.monotonic()
        self.left = min(self.burst, self.left + (now - self.at) * self.rate)
        self.at = now
        if self.left < 1:
            raise too_fast()
        self.left -= 1
