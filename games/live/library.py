"""Gives the rules their moment: the time, the system's randomness, twists and categories."""

import time
from collections.abc import Collection
from random import SystemRandom
from typing import Any, NoReturn

import msgspec
from msgspec.structs import asdict

from content.categories import drawing
from content.guides.playable import published_twists
from cooprules.accounts.models import Player
from games.live.snapshot import Snapshot
from games.rules.moment import Drawn, Library, Moment, Presence
from games.rules.options import Twist
from games.rules.room.state import Room

RANDOM = SystemRandom()


def twists(kind: str) -> list[Twist]:
    return msgspec.convert(published_twists(kind), list[Twist], from_attributes=True)


def filters(room: Room) -> drawing.Filters:
    return drawing.Filters(**asdict(room.setup.filters))


class Stored:
    """Reads the database, so it is never used on the event loop."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.key, self.room = snapshot.key, snapshot.room

    def twists(self, kind: str) -> list[Twist]:
        return twists(kind)

    def categories(self, count: int, avoid: Collection[int]) -> list[Drawn]:
        drawn = drawing.draw(self.key, filters(self.room), self.room.owner_player, count, avoid)
        return msgspec.convert(drawn, list[Drawn], from_attributes=True)

    def is_guest(self, player: int) -> bool:
        return Player.objects.filter(pk=player, user=None).exists()


class NeedsDatabase(Exception):
    """The rules asked for something stored. Run them again, on a thread."""


class Unread:
    """Stands in on the event loop, where nearly every command is decided without the database."""

    def refuse(self, *args: Any) -> NoReturn:
        raise NeedsDatabase

    twists = categories = is_guest = refuse


UNREAD: Any = Unread()


def moment(snapshot: Snapshot, presence: Presence, library: Library) -> Moment:
    return Moment(time.time(), RANDOM, library, presence, snapshot.words, snapshot.room.next_phrase)
