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
    moment.say("chat", words)
    if room.running:
        room.rules.screen_chat(room.game, words, command.confirm)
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
    return dealing.start_if_all_answered(room, moment) if command.watching else room


def rename(room: Room, member: Member, command: Rename, moment: Moment) -> Room:
    name = moment.say("name", seating.label(room, member.id, command.name, moment))
    return seating.rebind(room, member, name=name).told(
        "renamed", replace(member, name=name), member
    )


def leave(room: Room, member: Member, command: Leave, moment: Moment) -> Room:
    room = seating.depart(room.told("left", member), member, moment)
    return dealing.start_if_all_answered(room, moment)


def stand_ins(room: Room, presence: Presence, now: float) -> list[Member]:
    """Who may take the controls from a host who is away, or whom an idle game waits for.

    Watchers may only if no player is there to, and the muted only if nobody else is.
    """
    others = [m for m in room.members if m.role == "person" and m.id != room.host]
    if room.host not in presence.away:
        awaited = room.waiting_for() if room.idle(now) else ()
        if room.host not in awaited:
            return []
        others = [m for m in others if room.in_game(m.id) and m.id not in awaited]

    def standing(member: Member) -> tuple[bool, bool]:
        return not member.muted, room.is_player(member)

    best = max((standing(m) for m in others if m.id not in presence.away), default=(False, False))
    return [member for member in others if standing(member) >= best]


def controls_are_free(room: Room, presence: Presence, now: float) -> bool:
    return bool(stand_ins(room, presence, now))


def take_controls(room: Room, member: Member, command: TakeControls, moment: Moment) -> Room:
    if member.id == room.host:
        return room
    allowed = stand_ins(room, moment.presence, moment.now)
    if member.id != room.owner and member not in allowed:
        if allowed:
            raise Refused("not_allowed", gettext_noop("Another player must take the controls."))
        raise Refused("host_present", gettext_noop("%(name)s is still hosting."), room.host)
    return replace(room, host=member.id).told("hosts", member)


def claimable(room: Room, claimant: Member, seat_id: str, moment: Moment) -> Member:
    seat = room.member(seat_id)
    if seat.role != "person" or seat.id in moment.presence.online or seat.id == claimant.id:
        raise Refused("seat_in_use", gettext_noop("%(name)s is using that seat."), seat.id)
    if seat.player is None or not moment.library.is_guest(seat.player):
        message = gettext_noop("That seat belongs to an account. Sign in to get it back.")
        raise Refused("seat_has_account", message)
    other_hands = room.seats_held(claimant) - room.seats_held(seat)
    if room.in_game(claimant.id) or (room.running and other_hands):
        raise Refused("two_hands", gettext_noop("Nobody may see two hands in one game."))
    return seat


def claim_seat(room: Room, member: Member, command: ClaimSeat, moment: Moment) -> Room:
    if command.member is not None:
        claimable(room, member, command.member, moment)
    return room.with_member(member, claims=command.member)


def answer_claim(room: Room, member: Member, command: AnswerClaim, moment: Moment) -> Room:
    """The host decides; any player does if the seat or the request is the host's own."""
    claimant = room.member(command.member)
    if claimant.claims is None:
        raise Refused("no_claim", gettext_noop("They are not asking for a seat."))
    about_host = room.host in (claimant.claims, claimant.id)
    may_decide = member.id == room.host or (about_host and room.is_player(member))
    if not may_decide or member.id == claimant.id:
        raise Refused("not_host", gettext_noop("That is not for you to decide."))
    if not command.approve:
        return room.with_member(claimant, claims=None)

    seat = claimable(room, claimant, claimant.claims, moment)
    words = moment.read(seat.name)
    name = moment.say("name", words, Speaker(seat.id, claimant.player)) if words else claimant.name
    if room.running and room.deal and (held := sorted(room.seats_held(seat))):
        # Both identities count as having seen all that the seat has seen.
        room.deal.require_room_for_handover()
        pairs = [(p, each) for p in (seat.player, claimant.player) if p for each in held]
        seen = tuple(dict.fromkeys((*room.deal.seen, *pairs)))
        room = replace(room, deal=replace(room.deal, seen=seen))
    room = seating.remember_mute(room.told("gave_seat", member, seat), seat)
    room = seating.rebind(room, seat, player=claimant.player, name=name)
    room = room.with_member(seat, muted=seat.muted or claimant.muted).passed_on(claimant, seat)
    for rival in room.members:
        if rival.claims == seat.id:
            room = room.with_member(rival, claims=None)
    return seating.drop(room, replace(claimant, muted=False))  # Any mute went with the seat.
