"""The two statements that store a batch of moves, however many it holds.

Each statement costs a wait for the interpreter lock, and Django's cursors would rewrite its text
or paste the values into it. So their text is kept, and they go to the driver's own cursor.
"""

from collections.abc import Sequence
from functools import cache
from itertools import chain
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.utils import CursorWrapper
from django.utils import timezone

RoomRow = tuple[int, int, int, bytearray]  # Key, `seq`, `words_seq` and state.
ReceiptRow = tuple[int, str, str, int]  # Room key, member, command id and deal.
WIDTH = 4  # Of both.


class Conflict(Exception):
    """A room had moved on, or a command had already been applied. Nothing was written."""


def advance(rooms: Sequence[RoomRow], receipts: Sequence[ReceiptRow]) -> None:
    database = connections[DEFAULT_DB_ALIAS]
    now = database.ops.adapt_datetimefield_value(timezone.now())
    change_all(database, update_rooms(database.vendor, len(rooms)), rooms, now)
    if receipts:
        change_all(database, add_receipts(database.vendor, len(receipts)), receipts)


def change_all(database: BaseDatabaseWrapper, sql: str, rows: Sequence[Any], *first: Any) -> None:
    if database.vendor == "postgresql":
        import psycopg  # Here, since a site on SQLite starts sooner without it.

        bare = psycopg.RawCursor(database.connection)
    else:
        bare = database.connection.cursor()
    with CursorWrapper(bare, database) as cursor:
        cursor.execute(sql, [*first, *chain.from_iterable(rows)])
        if bare.rowcount != len(rows):
            raise Conflict


@cache
def update_rooms(vendor: str, count: int) -> str:
    now, *values = places(vendor, 1 + WIDTH * count)
    sql = (
        f"UPDATE {or_fail(vendor)} live_room SET seq = new.column2, words_seq = new.column3,"
        f" state = new.column4, active_at = {now} FROM (VALUES {in_rows(values)}) AS new"
        " WHERE id = new.column1 AND seq = new.column2 - 1"
    )
    if vendor != "postgresql":
        return sql
    # A room that someone else is writing is a conflict, or all rooms would wait for that one.
    keys = ",".join(values[::WIDTH])
    unlocked = f"SELECT id FROM live_room WHERE id IN ({keys}) FOR NO KEY UPDATE SKIP LOCKED"
    return f"{sql} AND id IN ({unlocked})"


@cache
def add_receipts(vendor: str, count: int) -> str:
    return (
        f"INSERT {or_fail(vendor)} INTO live_receipt (room_id, member, command, deal)"
        f" VALUES {in_rows(places(vendor, WIDTH * count))} ON CONFLICT DO NOTHING"
    )


def or_fail(vendor: str) -> str:
    """A failure undoes the whole transaction, so SQLite need not copy pages to undo a statement."""
    return "OR FAIL" if vendor == "sqlite" else ""


def places(vendor: str, count: int) -> list[str]:
    return [f"${number + 1}" if vendor == "postgresql" else "?" for number in range(count)]


def in_rows(values: list[str]) -> str:
    return ",".join(f"({','.join(values[at : at + WIDTH])})" for at in range(0, len(values), WIDTH))
