"""Views and refusals, as they go over the wire."""

import time
from typing import Any

import msgspec
from django.conf import settings
from django.utils.translation import gettext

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
    return encode({"type": "refused", "id": command_id, "code": refusal.code, "message": message})


class Views:
    """One room's views. What viewers share is encoded once, and kept until it changes."""

    __slots__ = ("basis", "shared", "snapshot", "surroundings")

    def __init__(self, snapshot: Snapshot, presence: Presence) -> None:
        self.basis: tuple[Any, ...] = ()
        self.snapshot = snapshot
        self.update(snapshot, presence)

    def update(self, snapshot: Snapshot, presence: Presence) -> bool:
        """False if nothing that anyone sees has changed."""
        room, now = snapshot.room, time.time()
        # All that the surroundings are made from. Unchanged parts compare by identity.
        basis = (
            *(room.members, room.setup, room.deal, room.notices, room.host, room.owner),
            *(room.running, room.idle(now), snapshot.words_seq, presence),
        )
        if basis != self.basis:
            self.basis = basis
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
            self.surroundings = b'"build":%b,%b' % (
                encode(settings.BUILD),
                encode(views.surroundings(room, telling))[1:-1],
            )
        elif snapshot is self.snapshot:
            return False
        self.snapshot = snapshot
        game = b"null"
        if room.game:
            game = encode(room.rules.table_view(room.game, snapshot.words))[:-1]
        waiting_for = encode(room.waiting_for())
        self.shared = b'"seq":%d,%b,"waiting_for":%b,"game":%b' % (
            (room.seq, self.surroundings, waiting_for, game)
        )
        return True

    def view(self, member: str, secrets: bool = True, ack: str | None = None) -> bytes:
        room = self.snapshot.room
        own = b""
        if room.game:
            seat = room.rules.seat_view(room.game, member if secrets else None, self.snapshot.words)
            own = b"," + encode(seat)[1:]
        return b'{"type":"view","you":"%b",%b"now":%b,%b%b}' % (
            member.encode(),
            b'"ack":%b,' % encode(ack) if ack else b"",
            encode(time.time()),
            self.shared,
            own,
        )
