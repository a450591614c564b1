"""Changes that come from a page or a command. They take the same rules and the same commit."""

import secrets
from collections.abc import Collection
from typing import Any

from django.db import transaction
from django.db.models import F

from games.live import door, leases, library, models, store
from games.live import snapshot as snapshots
from games.live.relay import Hint
from games.live.snapshot import Snapshot
from games.live.worker import announce
from games.rules.command import Command
from games.rules.moment import Moment
from games.rules.refusal import Refused, gettext_noop
from games.rules.room import commands, seating
from games.rules.room.state import Room


@transaction.atomic
def change_room(key: int, change: commands.Change) -> Snapshot:
    """The row is locked meanwhile, so a move that races this one is the one that retries."""
    row = models.Room.objects.select_for_update().filter(pk=key).first()
    if row is None:
        raise door.no_such_room()
    before = snapshots.from_row(row)
    presence = leases.stored_presence(key, before.room)
    moment = library.moment(before, presence, library.Stored(before))
    room = change(before.room, moment)
    if room is before.room:
        return before
    write = store.prepare(before, room, moment)
    store.commit([write])
    for member in room.members:
        if member.player is not None and not before.room.find(member.id):
            leases.vouch_for(key, member.id)
    announce(Hint(moved={key: write.after.room.seq}, presence={key}))
    return write.after


def as_owner(key: int, player: int, command: type[Command] | None, **fields: Any) -> Snapshot:
    """The owner takes the controls and gives a host's command; or, with None, closes the room."""

    def change(room: Room, moment: Moment) -> Room:
        member = door.member_in(room, player)
        if member.id != room.owner:
            raise Refused("not_host", gettext_noop("Only the room’s owner can do that."))
        if command is None:
            return seating.close(room, moment)
        given = command(id=secrets.token_hex(8), **fields)
        return commands.apply(seating.owner_returns(room, moment), member.id, given, moment)

    return change_room(key, change)


def words_changed(keys: Collection[int]) -> None:
    rooms = models.Room.objects.filter(pk__in=keys)
    rooms.update(seq=F("seq") + 1, words_seq=F("seq") + 1)
    announce(Hint(moved=dict(rooms.values_list("pk", "seq"))))
