"""What any member of a room can do."""

from msgspec.structs import replace

from games.rules import text
from games.rules.command import Command
from games.rules.moment import Moment, Presence, Speaker
from games.rules.refusal import Refused, gettext_noop
from games.rules.room import dealing, seating
from games.rules.room.state import Member, Room


class Chat(Command, tag="chat", frozen=True):
    text: str
    confirm: bool = False


class Again(Command, tag="again", frozen=True):
    pass


class SitOut(Command, tag="sit_out", frozen=True):
    pass


class Watch(Command, tag="watch", frozen=True):
    watching: bool = True


class Rename(Command, tag="rename", frozen=True):
    name: str


class Leave(Command, tag="leave", frozen=True):
    pass


class TakeControls(Command, tag="take_controls", frozen=True):
    pass


class ClaimSeat(Command, tag="claim_seat", frozen=True):
    member: str | None  # None takes the request back.


class AnswerClaim(Command, tag="answer_claim", frozen=True):
    member: str  # Who asked.
    approve: bool = True


def require_no_game(room: Room) -> None:
    if room.running:
        raise Refused("game_running", gettext_noop("Finish or abandon this game first."))


def chat(room: Room, member: Member, command: Chat, moment: Moment) -> Room:
    words = text.clean(command.text, text.CHAT_LENGTH)
    if room.running:
        room.rules.screen_chat(room.game, words, command.confirm)
    moment.say("chat", words)
    return room


def answer(room: Room, member: Member, command: Again | SitOut, moment: Moment) -> Room:
    require_no_game(room)
    if not room.game:
        raise Refused("no_game", gettext_noop("The host starts the first game."))
    is_in = isinstance(command, Again)
    room = room.with_member(member, again=is_in, plays=member.plays or is_in)
    return dealing.start_if_all_answered(room, moment)


def watch(room: Room, member: Member, command: Watch, moment: Moment) -> Room:
    room = room.with_member(member, plays=not command.watching, again=None)
    if command.watching and room.in_game(member.id):
        return seating.stand_up(room.told("watches", member), member, None, moment)
    return room


def rename(room: Room, member: Member, command: Rename, moment: Moment) -> Room:
    name = moment.say("name", seating.label(room, member.id, command.name, moment))
    return seating.rebind(room, member, name=name).told(
        "renamed", replace(member, name=name), member
    )


def leave(room: Room, member: Member, command: Leave, moment: Moment) -> Room:
    room = seating.depart(room.told("left", member), member, moment)
    return dealing.start_if_all_answered(room, moment)


def controls_are_free(room: Room, presence: Presence, now: float) -> bool:
    """The host is away, or is all that an idle game waits for."""
    return room.host in presence.away or (room.idle(now) and room.waiting_for() == (room.host,))


def take_controls(room: Room, member: Member, command: TakeControls, moment: Moment) -> Room:
    if member.id != room.owner and not controls_are_free(room, moment.presence, moment.now):
        raise Refused("host_present", gettext_noop("%(name)s is still hosting."), room.host)
    return replace(room, host=member.id).told("hosts", member)


def claimable(room: Room, claimant: Member, seat_id: str, moment: Moment) -> Member:
    seat = room.member(seat_id)
    if seat.role != "person" or seat.id in moment.presence.online or seat.id == claimant.id:
        raise Refused("seat_in_use", gettext_noop("%(name)s is using that seat."), seat.id)
    if seat.player is None or not moment.library.is_guest(seat.player):
        message = gettext_noop("That seat belongs to an account. Sign in to get it back.")
        raise Refused("seat_has_account", message)
    if room.running and room.has_held_cards(claimant):
        raise Refused("two_hands", gettext_noop("Nobody may see two hands in one game."))
    return seat


def claim_seat(room: Room, member: Member, command: ClaimSeat, moment: Moment) -> Room:
    if command.member is not None:
        claimable(room, member, command.member, moment)
    return room.with_member(member, claims=command.member)


def answer_claim(room: Room, member: Member, command: AnswerClaim, moment: Moment) -> Room:
    """The host decides; for the host's own seat, any player does. Nobody approves themselves."""
    claimant = room.member(command.member)
    if claimant.claims is None:
        raise Refused("no_claim", gettext_noop("They are not asking for a seat."))
    is_player = room.has_held_cards(member) if room.running else member.plays
    may_decide = member.id == room.host or (claimant.claims == room.host and is_player)
    if not may_decide or member.id == claimant.id:
        raise Refused("not_host", gettext_noop("That is not for you to decide."))
    if not command.approve:
        return room.with_member(claimant, claims=None)

    seat = claimable(room, claimant, claimant.claims, moment)
    words = moment.words.get(seat.name)
    name = moment.say("name", words, Speaker(seat.id, claimant.player)) if words else claimant.name
    room = replace(
        room.told("gave_seat", member, seat),
        owner=seat.id if room.owner == claimant.id else room.owner,
        host=seat.id if room.host == claimant.id else room.host,
    )
    room = seating.drop(room, claimant)
    muted = seat.muted or claimant.muted
    return seating.rebind(room, seat, player=claimant.player, name=name, muted=muted)
