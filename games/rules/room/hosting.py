"""What only the host can do."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from games.rules import text
from games.rules.command import Command
from games.rules.moment import Moment
from games.rules.refusal import Refused, gettext_noop
from games.rules.room import dealing, seating
from games.rules.room.members import require_no_game
from games.rules.room.state import Filters, Member, Room

Slugs = Annotated[tuple[str, ...], Meta(max_length=20)]


class Start(Command, tag="start", frozen=True):
    pass


class ChooseGame(Command, tag="setup", frozen=True):
    game: str
    twists: Slugs = ()


class Configure(Command, tag="configure", frozen=True):
    """Whatever is left out stays as it is."""

    name: str | None = None
    filters: Filters | None = None
    locked: bool | None = None
    hide_code: bool | None = None
    hints: bool | None = None


class Arrange(Command, tag="arrange", frozen=True):
    members: tuple[str, ...]


class AddBot(Command, tag="add_bot", frozen=True):
    pass


class Kick(Command, tag="kick", frozen=True):
    member: str
    substitute: str | None = None  # A member, or "bot".


class GoOn(Command, tag="go_on", frozen=True):
    member: str
    substitute: str | None = None


class Mute(Command, tag="mute", frozen=True):
    member: str
    muted: bool = True


class HandOver(Command, tag="hand_over", frozen=True):
    member: str


class Abandon(Command, tag="abandon", frozen=True):
    pass


def start(room: Room, host: Member, command: Start, moment: Moment) -> Room:
    require_no_game(room)
    return dealing.start(room, moment)


def choose_game(room: Room, host: Member, command: ChooseGame, moment: Moment) -> Room:
    require_no_game(room)
    return dealing.choose_game(room, command.game, command.twists, moment)


def configure(room: Room, host: Member, command: Configure, moment: Moment) -> Room:
    if command.name is not None:
        name = command.name.strip() and text.clean(command.name, text.ROOM_NAME_LENGTH)
        room = room.with_setup(name=moment.say("room", name) if name else None)
    if command.locked is not None and command.locked != room.setup.locked:
        room = room.told("locked" if command.locked else "unlocked", host)
    given = {key: getattr(command, key) for key in ("filters", "locked", "hide_code", "hints")}
    return room.with_setup(**{key: value for key, value in given.items() if value is not None})


def arrange(room: Room, host: Member, command: Arrange, moment: Moment) -> Room:
    """Those named come first, so a member who has only just joined keeps a place."""
    require_no_game(room)
    first = tuple(room.member(member_id) for member_id in dict.fromkeys(command.members))
    return replace(room, members=first + tuple(m for m in room.members if m not in first))


def add_bot(room: Room, host: Member, command: AddBot, moment: Moment) -> Room:
    require_no_game(room)
    most = room.rules.table_size(room.rules.options_for(room.setup.twists))[1]
    if len(dealing.wanting_seats(room, moment.presence)) >= most:
        raise Refused("table_full", gettext_noop("Every seat at the table is taken."))
    return seating.add_bot(room, moment)


def under_host(room: Room, host: Member, member_id: str) -> Member:
    if member_id in (host.id, room.owner):
        raise Refused("not_allowed", gettext_noop("That cannot be done to the host or the owner."))
    return room.member(member_id)


def with_substitute(
    room: Room, leaver: Member, wanted: str | None, moment: Moment
) -> tuple[Room, Member | None]:
    if wanted is None or not room.in_game(leaver.id):
        return room, None
    if wanted != "bot":
        return room, room.member(wanted)
    room = seating.add_bot(room, moment)
    return room, room.members[-1]


def kick(room: Room, host: Member, command: Kick, moment: Moment) -> Room:
    member = under_host(room, host, command.member)
    room, substitute = with_substitute(room, member, command.substitute, moment)
    room = seating.depart(room.told("removed", host, member), member, moment, substitute)
    return dealing.start_if_all_answered(seating.bar(room, member.player), moment)


def go_on(room: Room, host: Member, command: GoOn, moment: Moment) -> Room:
    """Go on without a player, who stays in the room as a watcher."""
    member = room.member(command.member)
    if not room.in_game(member.id):
        raise Refused("not_playing", gettext_noop("%(name)s is not in this game."), member.id)
    room, substitute = with_substitute(room, member, command.substitute, moment)
    return seating.stand_up(room.told("went_on", host, member), member, substitute, moment)


def mute(room: Room, host: Member, command: Mute, moment: Moment) -> Room:
    member = under_host(room, host, command.member)
    room = room.with_member(member, muted=command.muted)
    return room.told("muted" if command.muted else "unmuted", host, member)


def hand_over(room: Room, host: Member, command: HandOver, moment: Moment) -> Room:
    """The owner gives the room away; a stand-in passes on only the controls."""
    heir = room.member(command.member)
    if heir.role != "person":
        raise Refused("not_allowed", gettext_noop("Only a person can host."))
    if heir.id == host.id:
        raise Refused("not_allowed", gettext_noop("You are already the host."))
    owner = heir.id if host.id == room.owner else room.owner
    room = room.with_member(heir, muted=False).led_by(owner, heir.id)
    return room.told("hosts", heir)


def abandon(room: Room, host: Member, command: Abandon, moment: Moment) -> Room:
    if not room.running:
        raise Refused("no_game", gettext_noop("No game is running."))
    return dealing.abandon(room.told("abandoned", host), moment)
