"""Committing changes. One transaction holds a move, its command id, its words and its history."""

from collections.abc import Sequence
from typing import Any

from django.db import connection, transaction
from django.db.backends.utils import CursorWrapper
from django.utils import timezone
from msgspec import Struct

from content.categories import drawing
from content.phrases.models import Phrase
from games.history.recording import record_games
from games.live import snapshot as snapshots
from games.live.models import Membership, Receipt
from games.live.snapshot import Snapshot
from games.rules.moment import Moment
from games.rules.room.commands import advanced
from games.rules.room.state import Finished, Room
from games.rules.room.views import ChatLine


class Conflict(Exception):
    """A room had moved on, or a command had already been applied. Nothing was written."""


class Write(Struct):
    before: Snapshot
    after: Snapshot
    moment: Moment
    receipt: tuple[str, str] | None  # The member and the command id.


def prepare(
    before: Snapshot, room: Room, moment: Moment, receipt: tuple[str, str] | None = None
) -> Write:
    room = advanced(room, moment)
    words, chat, words_seq = before.words, before.chat, before.words_seq
    if moment.said:
        lines = (
            ChatLine(said.number, said.speaker.member, said.speaker.name)
            for said in moment.said
            if said.kind == "chat"
        )
        chat = (*chat, *lines)[-snapshots.CHAT_LINES :]
        known = {**words, **{said.number: said.text for said in moment.said}}
        words = {number: known.get(number) for number in snapshots.shown_phrases(room, chat)}
        words_seq = room.seq
    after = Snapshot(before.key, before.code, room, words, chat, words_seq)
    return Write(before, after, moment, receipt)


def commit(writes: Sequence[Write]) -> None:
    """All or none. Each is for a different room."""
    with transaction.atomic():
        advance(writes)
        said: list[Phrase] = []
        events: list[tuple[int, int, str]] = []
        finished: list[tuple[int, str, Finished]] = []
        for write in writes:
            before, after, moment = write.before.room, write.after.room, write.moment
            key = write.after.key
            if (
                before.members is not after.members
                or before.deal is not after.deal
                or before.owner != after.owner
                or before.removed != after.removed
                or before.left_muted != after.left_muted
            ):
                index_members(write)
            if moment.said or moment.category_events or moment.finished:
                said += phrases(write)
                events += [(key, *event) for event in moment.category_events]
                finished += [(key, write.after.code, game) for game in moment.finished]
        if said:
            Phrase.objects.bulk_create(said)
        drawing.record(events)
        if finished:
            record_games(finished)
            with connection.cursor() as cursor:
                cursor.executemany(
                    "DELETE FROM live_receipt WHERE room_id = %s AND deal < %s",
                    [(key, game.deal.number - 1) for key, _, game in finished],
                )


def advance(writes: Sequence[Write]) -> None:
    """Two statements, however many moves: each costs a wait for the interpreter lock."""
    rooms: list[int | bytes] = []
    receipts: list[int | str] = []
    for write in writes:
        after = write.after
        rooms += (after.key, after.room.seq, after.words_seq, snapshots.encode(after.room))
        if write.receipt:
            receipts += (after.key, *write.receipt, after.room.deals)
    change_all(
        len(writes),
        "UPDATE live_room SET seq = new.column2, words_seq = new.column3,"
        f" state = new.column4, active_at = %s FROM (VALUES {rows_of_four(rooms)}) AS new"
        f" WHERE id = new.column1 AND seq = new.column2 - 1 {unless_locked(writes)}",
        [connection.ops.adapt_datetimefield_value(timezone.now()), *rooms],
    )
    if receipts:
        change_all(
            len(receipts) // 4,
            "INSERT INTO live_receipt (room_id, member, command, deal)"
            f" VALUES {rows_of_four(receipts)} ON CONFLICT DO NOTHING",
            receipts,
        )


def change_all(rows: int, sql: str, values: Sequence[Any]) -> None:
    """Run a statement that must change this many rows, or else is a conflict."""
    if connection.vendor == "postgresql":
        import psycopg  # Here, since a site on SQLite starts sooner without it.

        # Django's own cursor would have the server parse each state as a hexadecimal literal.
        cursor = CursorWrapper(psycopg.RawCursor(connection.connection), connection)
        sql %= tuple([f"${number}" for number in range(1, len(values) + 1)])
    else:
        cursor = connection.cursor()
    with cursor:
        cursor.execute(sql, values)
        if cursor.rowcount != rows:
            raise Conflict


def unless_locked(writes: Sequence[Write]) -> str:
    """A room that someone else is writing is a conflict, or all rooms would wait for that one."""
    if connection.vendor != "postgresql":
        return ""
    keys = ",".join([str(write.after.key) for write in writes])
    return (
        f"AND id IN (SELECT id FROM live_room WHERE id IN ({keys}) FOR NO KEY UPDATE SKIP LOCKED)"
    )


def rows_of_four(values: Sequence[object]) -> str:
    return ",".join(["(%s,%s,%s,%s)"] * (len(values) // 4))


def phrases(write: Write) -> list[Phrase]:
    return [
        Phrase(
            room_key=write.after.key,
            number=said.number,
            kind=said.kind,
            text=said.text,
            category_key=said.category,
            author_id=said.speaker.player,
            member=said.speaker.member,
            name_number=said.speaker.name,
        )
        for said in write.moment.said
    ]


def standings(room: Room) -> dict[int, str]:
    """Every player whom the room's state mentions."""
    found: dict[int | None, str] = dict.fromkeys(room.known_players(), Membership.Standing.FORMER)
    found |= {member.player: Membership.Standing.MEMBER for member in room.members}
    found[room.owner_player] = Membership.Standing.OWNER
    return {player: standing for player, standing in found.items() if player is not None}


def index_members(write: Write) -> None:
    key, before, after = write.after.key, standings(write.before.room), standings(write.after.room)
    changed = {player for player, _ in before.items() ^ after.items()}
    if changed & before.keys():
        Membership.objects.filter(room=key, player__in=changed).delete()
    if changed & after.keys():
        Membership.objects.bulk_create(
            Membership(room_id=key, player_id=player, standing=after[player])
            for player in changed & after.keys()
        )


def was_applied(key: int, member: str, command_id: str) -> bool:
    return Receipt.objects.filter(room=key, member=member, command=command_id).exists()
