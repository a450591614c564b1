"""A room as it was committed, and how to read one."""

from collections.abc import Collection, Mapping
from typing import Any

import msgspec
from django.db import connection
from msgspec.structs import replace

from content.phrases.models import Phrase
from games.live import models
from games.rules.moment import Words
from games.rules.room.state import Room
from games.rules.room.views import ChatLine

FORMAT = b"\x01"
BLANK = FORMAT + bytes(2000)  # Space for most states, which spares growing it ten times.
CHAT_LINES = 30
encoder = msgspec.msgpack.Encoder()
decoder = msgspec.msgpack.Decoder(Room)


class Snapshot(msgspec.Struct, frozen=True):
    key: int
    code: str
    room: Room
    words: Words = {}
    chat: tuple[ChatLine, ...] = ()
    words_seq: int = 0


class Row(msgspec.Struct):
    pk: int
    code: str
    seq: int
    words_seq: int
    state: bytes


def encode(room: Room) -> bytearray:
    stored = bytearray(BLANK)
    encoder.encode_into(room, stored, len(FORMAT))
    return stored


def decode(stored: bytes | memoryview, seq: int) -> Room:
    """The row's `seq` counts: it also moves when words change and the state does not."""
    if bytes(stored[:1]) != FORMAT:
        raise ValueError("This room was stored by a newer version of Cooprules.")
    return replace(decoder.decode(stored[1:]), seq=seq)


def shown_phrases(room: Room, chat: Collection[ChatLine]) -> set[int]:
    named = (n for line in chat for n in (line.number, line.name) if n is not None)
    return {*room.phrases(), *named}


def from_row(row: models.Room | Row, known: Snapshot | None = None) -> Snapshot:
    if known and known.key == row.pk and known.room.seq == row.seq:
        return known
    room = decode(row.state, row.seq)
    if known and known.key == row.pk and known.words_seq == row.words_seq:
        return replace(known, room=room)
    phrases = Phrase.objects.filter(room_key=row.pk, number__lt=room.next_phrase)
    lines = phrases.filter(kind=Phrase.Kind.CHAT).order_by("-number")[:CHAT_LINES]
    newest_first = lines.values_list("number", "member", "name_number")
    chat = tuple(ChatLine(*line) for line in newest_first)[::-1]
    shown = phrases.filter(number__in=shown_phrases(room, chat)).readable()
    words = {number: text for (_, number), text in shown.items()}
    return Snapshot(row.pk, row.code, room, words, chat, row.words_seq)


def rows_where(condition: str, values: list[Any]) -> list[Row]:
    """Plain SQL, since with several workers this is read for nearly every move."""
    with connection.cursor() as cursor:
        columns = "id, code, seq, words_seq, state"
        cursor.execute(f"SELECT {columns} FROM live_room WHERE {condition}", values)
        return [Row(*row) for row in cursor.fetchall()]


def by_code(code: str, known: Snapshot | None = None) -> Snapshot | None:
    return next((from_row(row, known) for row in rows_where("code = %s", [code])), None)


def latest(known: Mapping[int, Snapshot]) -> dict[int, Snapshot]:
    """These rooms as they are now. One that has been deleted is left out."""
    rows = rows_where(f"id IN ({','.join(['%s'] * len(known))})", list(known))
    return {row.pk: from_row(row, known[row.pk]) for row in rows}


def outdated(known: Mapping[int, Snapshot]) -> set[int]:
    seqs = dict(models.Room.objects.filter(pk__in=known).values_list("pk", "seq"))
    return {key for key, snapshot in known.items() if seqs.get(key) != snapshot.room.seq}
