"""What a member may see of their rooms from outside."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Q
from django.utils.translation import gettext

from content.phrases.models import Phrase
from games.live import leases, models, snapshot
from games.rules.room.state import Member, Room


@dataclass(frozen=True)
class Person:
    member: Member
    name: str
    online: bool


@dataclass(frozen=True)
class Glance:
    """What a member may see of a room without entering it. It holds no card."""

    code: str
    name: str | None
    game: str
    active_at: datetime
    hide_code: bool
    running: bool
    me: Member
    mine: bool
    my_turn: bool
    people: list[Person]
    awaited: list[Person]


def glances(rows: Sequence[models.Room], player: int) -> list[Glance]:
    """Two queries, however many rooms."""
    rooms = {row.pk: snapshot.decode(row.state, row.seq) for row in rows}
    wanted = Q(pk__in=[])
    for key, room in rooms.items():
        wanted |= Q(room_key=key, number__in=[room.setup.name, *(m.name for m in room.members)])
    words, expiries = Phrase.objects.filter(wanted).readable(), leases.read(rooms)

    def glance(row: models.Room, room: Room, me: Member) -> Glance:
        online = leases.presence(room, (), expiries[row.pk], time.time()).online
        people = [
            Person(m, words.get((row.pk, m.name)) or gettext("Someone"), m.id in online)
            for m in room.members
            if m.role != "screen"
        ]
        awaited = room.waiting_for()
        return Glance(
            code=row.code,
            name=words.get((row.pk, room.setup.name or 0)),
            game=room.rules.title,
            active_at=row.active_at,
            hide_code=room.setup.hide_code,
            running=room.running,
            me=me,
            mine=me.id == room.owner,
            my_turn=me.id in awaited,
            people=people,
            awaited=[person for person in people if person.member.id in awaited],
        )

    seats = ((row, rooms[row.pk].member_for(player)) for row in rows)
    return [glance(row, rooms[row.pk], me) for row, me in seats if me]
