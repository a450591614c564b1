"""Who may see a room. Sockets, polls and pages all ask here."""

from cooprules.accounts.identity import signed_in
from games.live import codes, limits
from games.live import snapshot as snapshots
from games.live.snapshot import Snapshot
from games.rules.refusal import Refused, gettext_noop
from games.rules.room.state import Member, Room


def signed_out() -> Refused:
    return Refused("signed_out", gettext_noop("You have been signed out."))


def no_such_room() -> Refused:
    return Refused("no_such_room", gettext_noop("No room has that code. Check it with your host."))


def turned_away(room: Room, player: int | None) -> Refused:
    if room.closed:
        return Refused("closed", gettext_noop("This room has been closed."))
    if player in room.removed:
        return Refused("removed", gettext_noop("The host has removed you from this room."))
    return Refused("not_member", gettext_noop("You do not have a seat in this room."))


def member_in(room: Room, player: int | None) -> Member:
    member = room.member_for(player)
    if member is None:
        raise turned_away(room, player)
    return member


def find(typed: str, player: int | None, address: str, known: Snapshot | None = None) -> Snapshot:
    """After too many wrong codes, even a right one is refused, except to the room's members."""
    snapshot = snapshots.by_code(codes.read(typed), known)
    if snapshot is None:
        limits.spend(limits.WRONG_CODES, address)
        raise no_such_room()
    if not snapshot.room.member_for(player) and limits.WRONG_CODES.reached(address):
        raise limits.too_fast()
    return snapshot


def admit(typed: str, session: str, address: str, known: Snapshot | None) -> tuple[Snapshot, int]:
    """The room and the player, for a member who is signed in."""
    player = signed_in([session]).get(session) if session.isalnum() else None
    snapshot = find(typed, player, address, known)
    if player is None or not snapshot.room.member_for(player):
        raise turned_away(snapshot.room, player)
    return snapshot, player
