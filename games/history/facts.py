"""The stored form of a game.

These types are history's own, so a change to the rules cannot change how an old game reads. A new
field needs a default. Any other change needs a new `FORMAT`, and a migration of the old rows.
"""

import zlib
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

FORMAT = 1

Shape = TypeVar("Shape")


class Twist(Struct, frozen=True):
    slug: str
    name: str
    origin: str
    origin_note: str
    summary: str
    options: dict[str, Any]


class Holder(Struct, frozen=True):
    """Someone who held cards. Which player that was is known only to their own `Seat`."""

    id: str
    name: int
    colour: int
    bot: bool


class Summary(Struct, frozen=True):
    """What a list of games shows."""

    roster: list[Holder]
    hints: int
    categories: list[int | None]  # Phrase numbers. None is the Everyday objects scale.


class ItoCard(Struct, frozen=True):
    id: str
    owner: str
    number: int
    wordings: list[list[int]]  # For each round, every wording of its clue.


class Agreement(Struct, frozen=True):
    round: int
    member: str
    by: str


class Ito(Struct, frozen=True):
    options: dict[str, Any]
    cards: list[ItoCard]
    taken_out: list[ItoCard]
    row: list[str]
    first_row: list[str]
    out_of_place: list[str]
    agreed_for: list[Agreement]
    exposed_by: str | None


class Turn(Struct, frozen=True):
    by: str
    hand: list[int]
    plays: list[tuple[int, int]]  # Card and pile.
    deck: int


class Departure(Struct, frozen=True):
    member: str
    after_turns: int
    hand_to: str
    substitute: str | None = None


class TheGame(Struct, frozen=True):
    options: dict[str, Any]
    hand_size: int
    base_minimum: int
    turns: list[Turn]
    departures: list[Departure]
    hands: dict[str, list[int]]
    cards_left: int
    ending: str | None


def as_text(value: object) -> str:
    return msgspec.json.encode(value).decode()


def pack(record: object) -> bytes:
    return zlib.compress(msgspec.json.encode(record), 1)


def unpack(stored: bytes | memoryview, shape: type[Shape]) -> Shape:
    return msgspec.json.decode(zlib.decompress(stored), type=shape)


read_twists = msgspec.json.Decoder(list[Twist]).decode
read_summary = msgspec.json.Decoder(Summary).decode
