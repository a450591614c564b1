"""Storing a batch of moves in as few statements as each database allows.

Each statement costs a wait for the interpreter lock, and Django's cursors would rewrite its text
or paste the values into it. So these go to the driver's own cursor.
"""

from collections.abc import Sequence
from itertools import chain
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.utils import timezone

RoomRow = tuple[int, int, int, bytearray]  # Key, `seq`, `words_seq` and state.
ReceiptRow = tuple[int, str, str, int]  # Room key, member, command id and deal.

# A failure undoes the whole transaction, so with OR FAIL SQLite copies no pages to undo less.
SQLITE_ROOMS = """
    UPDATE OR FAIL live_room
    SET active_at = ?, seq = new.column2, words_seq = new.column3, state = new.column4
    FROM (VALUES {}) AS new WHERE id = new.column1 AND seq = new.column2 - 1
"""
SQLITE_RECEIPTS = """
    INSERT OR FAIL INTO live_receipt (room_id, member, command, deal) VALUES {}
    ON CONFLICT DO NOTHING
"""
# A room that someone else is writing is skipped, receipt and all, or every room would wait for it.
POSTGRESQL = """
    WITH new AS (
        SELECT sent.* FROM unnest(%b::bigint[], %b::bigint[], %b::bigint[], %b::bytea[])
            AS sent (id, seq, words_seq, state)
        JOIN live_room USING (id) FOR NO KEY UPDATE OF live_room SKIP LOCKED
    ), moved AS (
        UPDATE live_room AS room
        SET active_at = %b, seq = new.seq, words_seq = new.words_seq, state = new.state
        FROM new WHERE room.id = new.id AND room.seq = new.seq - 1 RETURNING room.id
    ), kept AS (
        INSERT INTO live_receipt (room_id, member, command, deal)
        SELECT * FROM unnest(%b::bigint[], %b::text[], %b::text[], %b::integer[]) AS sent (room)
        WHERE sent.room IN (SELECT id FROM moved) ON CONFLICT DO NOTHING RETURNING 1
    )
    SELECT (SELECT count(*) FROM moved), (SELECT count(*) FROM kept)
"""


class Conflict(Exception):
    """A room had moved on, or a command had already been applied. Nothing was written."""


def advance(rooms: Sequence[RoomRow], receipts: Sequence[ReceiptRow]) -> None:
    database = connections[DEFAULT_DB_ALIAS]
    now = database.ops.adapt_datetimefield_value(timezone.now())
    write = on_postgresql if database.vendor == "postgresql" else on_sqlite
    with database.wrap_database_errors:
        if write(database.connection, now, rooms, receipts) != (len(rooms), len(receipts)):
            raise Conflict


def on_sqlite(driver: Any, now: object, rooms: Sequence[Any], receipts: Sequence[Any]) -> Any:
    def change(sql: str, rows: Sequence[Any], *first: object) -> Any:
        places = ",".join(["(?,?,?,?)"] * len(rows))
        return len(rows) and driver.execute(sql.format(places), [*first, *chain(*rows)]).rowcount

    return change(SQLITE_ROOMS, rooms, now), change(SQLITE_RECEIPTS, receipts)


def on_postgresql(driver: Any, now: object, rooms: Sequence[Any], receipts: Sequence[Any]) -> Any:
    import psycopg  # Here, since a site on SQLite starts sooner without it.

    def columns(rows: Sequence[Any]) -> list[list[Any]]:
        return [[row[column] for row in rows] for column in range(4)]

    with psycopg.Cursor(driver) as cursor:
        return cursor.execute(POSTGRESQL, [*columns(rooms), now, *columns(receipts)]).fetchone()
