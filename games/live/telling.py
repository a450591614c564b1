"""Views and refusals, as they go over the wire."""

import time
from typing import Any
from zlib import crc32

import msgspec
from django.conf import settings
from django.utils.translation import gettext
from msgspec.structs import astuple

from games import bots
from games.live.snapshot import Snapshot
from games.rules.moment import Presence
from games.rules.refusal import Refused
from games.rules.room import views

encode = msgspec.json.Encoder().encode
STATUS = {
    "malformed": 400,
    "empty": 400,
    "too_long": 400,
    "no_such_game": 400,
    "no_such_twist": 400,
    "closed": 403,
    "csrf": 403,
    "locked": 403,
    "muted": 403,
    "not_host": 403,
    "not_member": 403,
    "removed": 403,
    "signed_out": 403,
    "suspended": 403,
    "watching": 403,
    "no_such_room": 404,
    "wrong_method": 405,
    "too_large": 413,
    "rate_limited": 429,
    "too_many_rooms": 429,
    "too_many_tabs": 429,
    "try_again": 503,
}


def status_of(refusal: Refused) -> int:
    return STATUS.get(refusal.code, 409)


def explain(refusal: Refused, snapshot: Snapshot | None = None) -> str:
    member = snapshot.room.find(refusal.who) if snapshot else None
    name = snapshot.words.get(member.name) if snapshot and member else None
    return gettext(refusal.message) % {"name": name or gettext("Someone"), **refusal.params}


def refused(
    refusal: Refused, command_id: str | None = None, snapshot: Snapshot | None = None
) -> bytes:
    message = explain(refusal, snapshot)
    frame = {"type": "refused", "id": command_id, "code": refusal.code, "message": message}
    return encode(frame)


class Address(msgspec.Struct, tag="view", omit_defaults=True, gc=False):
    """How a view begins."""

    you: str
    now: float
    ack: str | None = None


class Table(msgspec.Struct, gc=False):
    """The part that changes with every move, and is the same for everyone."""

    seq: int
    waiting_for: tuple[str, ...]
    game: msgspec.Struct | None


class Views:
    """One room's views. What viewers share is encoded once, and kept until it changes."""

    __slots__ = ("basis", "presence", "seat_view", "snapshot", "surroundings", "table")

    def __init__(self, snapshot: Snapshot, presence: Presence) -> None:
        self.basis: tuple[Any, ...] = ()
        self.snapshot = snapshot
        self.update(snapshot, presence)

    def update(self, snapshot: Snapshot, presence: Presence) -> bool:
        """False if nothing that anyone sees has changed."""
        room, now = snapshot.room, time.time()
        game, rules, running = room.game, room.rules, room.running
        # All that the surroundings are made from. Unchanged parts compare by identity.
        basis = (
            room.members,
            room.setup,
            room.deal,
            room.notices,
            room.host,
            room.owner,
            running and game and game.players,
            room.idle(now),
            snapshot.words_seq,
            presence,
        )
        if basis != self.basis:
            self.basis = basis
            # Tells a poll that it has missed something while `seq` stood still.
            self.presence = crc32(encode([*map(sorted, astuple(presence)), room.idle(now)]))
            fields = surroundings(snapshot, presence, now)
            self.surroundings = b',"presence":%d,%b}' % (self.presence, fields)
        elif snapshot is self.snapshot:
            return False
        self.snapshot, self.seat_view = snapshot, rules.seat_view
        waiting_for = rules.waiting_for(game) if running else ()
        table = encode(
            Table(room.seq, waiting_for, game and rules.table_view(game, snapshot.words))
        )
        self.table = table[1:-2] if game else table[1:-1]
        return True

    def view(self, member: str, secrets: bool = True, ack: str | None = None) -> bytes:
        """The table's part ends inside `game`, which the member's own part completes."""
        snapshot, comma, own = self.snapshot, b"", b""
        if game := snapshot.room.game:
            own = encode(self.seat_view(game, member if secrets else None, snapshot.words))[1:]
            comma = b"," if own != b"}" else b""
        address = encode(Address(member, time.time(), ack))[:-1]
        return b"".join((address, b",", self.table, comma, own, self.surroundings))


def surroundings(snapshot: Snapshot, presence: Presence, now: float) -> bytes:
    telling = views.Telling(
        code=snapshot.code,
        words=snapshot.words,
        chat=snapshot.chat,
        presence=presence,
        now=now,
        nameless=gettext("Someone"),
        translate=gettext,
        bot_win_rate=bots.difficulty,
    )
    fields = encode(views.surroundings(snapshot.room, telling))[1:-1]
    return b'"build":%b,%b' % (encode(settings.BUILD), fields)
