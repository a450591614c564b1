"""Committing changes. One transaction holds a move, its command id, its words and its history."""

from collections.abc import Sequence

from django.db import connection, transaction
from msgspec import Struct

from content.categories import drawing
from content.phrases.models import Phrase
from games.history.recording import record_games
from games.live import snapshot as snapshots
from games.live.models import Membership, Receipt
from games.live.snapshot import Snapshot
from games.live.statements import ReceiptRow, RoomRow, advance
from games.rules.moment import Moment
from games.rules.room.commands import advanced
from games.rules.room.state import Finished, Room
from games.rules.room.views import ChatLine


class Write(Struct):
    """Its rows are made by whoever decided it, who has the new state at hand."""

    before: Snapshot
    after: Snapshot
    moment: Moment
    row: RoomRow
    receipt: ReceiptRow | None
    plain: bool  # Those rows are all that it stores, as for most moves.


def prepare(
    before: Snapshot, room: Room, moment: Moment, member: str = "", command_id: str = ""
) -> Write:
    room = advanced(room, moment)
    key, words, chat, words_seq = before.key, before.words, before.chat, before.words_seq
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
    more = moment.said or moment.category_events or moment.finished
    return Write(
        before,
        Snapshot(key, before.code, room, words, chat, words_seq),
        moment,
        (key, room.seq, words_seq, snapshots.encode(room)),
        (key, member, command_id, room.deals) if command_id else None,
        not more and room.people() == before.room.people(),
    )


def commit(writes: Sequence[Write]) -> None:
    """All or none. Each is for a different room."""
    with transaction.atomic():
        advance([each.row for each in writes], [each.receipt for each in writes if each.receipt])
        if fuller := [write for write in writes if not write.plain]:
            store_the_rest(fuller)


def store_the_rest(writes: Sequence[Write]) -> None:
    said: list[Phrase] = []
    events: list[tuple[int, int, str]] = []
    finished: list[tuple[int, str, Finished]] = []
    for write in writes:
        if write.before.room.people() != write.after.room.people():
            index_members(write)
        said += phrases(write)
        events += [(write.after.key, *event) for event in write.moment.category_events]
        finished += [(write.after.key, write.after.code, game) for game in write.moment.finished]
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
