"""Coming into a room, and going out of it."""

from collections import Counter
from typing import Any

from msgspec.structs import replace

from games.rules import text
from games.rules.moment import Moment, Speaker
from games.rules.refusal import Refused, gettext_noop
from games.rules.room import dealing
from games.rules.room.state import COLOURS, MAX_MEMBERS, MAX_REMEMBERED, Deal, Member, Role, Room

BOT_NAMES = ("Abacus", "Button", "Cog", "Domino", "Pip")


def label(room: Room, member_id: str, name: str, moment: Moment) -> str:
    others = (moment.read(m.name) for m in room.members if m.id != member_id)
    return text.distinct(text.clean(name, text.NAME_LENGTH), filter(None, others))


def admit(room: Room, player: int | None, name: str, role: Role, moment: Moment) -> Room:
    if len(room.members) >= MAX_MEMBERS:
        message = gettext_noop("This room is full: it holds %(most)s people.")
        raise Refused("room_full", message, most=MAX_MEMBERS)
    member_id = f"m{room.next_member}"
    phrase = moment.say("name", label(room, member_id, name, moment), Speaker(member_id, player))
    used = Counter(member.colour for member in room.members if member.role != "screen")
    colour = min(range(COLOURS), key=lambda each: used[each])
    muted = player in room.left_muted
    member = Member(member_id, player, phrase, colour, role, plays=role != "screen", muted=muted)
    room = replace(
        room,
        members=(*room.members, member),
        left_muted=listed(room.left_muted, player, False),
        next_member=room.next_member + 1,
    )
    if room.owner is None and role == "person":
        return room.led_by(member_id, member_id)
    return room.told("joined", member)


def join(room: Room, player: int, name: str, moment: Moment, role: Role = "person") -> Room:
    if room.closed:
        raise Refused("closed", gettext_noop("This room has been closed."))
    if known := room.member_for(player):
        if known.role == "person" or role == "screen":
            return room
        room = drop(room, known)
    if player in room.removed:
        raise Refused("removed", gettext_noop("The host has removed you from this room."))
    if room.setup.locked:
        raise Refused("locked", gettext_noop("This room is locked. Ask the host to unlock it."))
    return admit(room, player, name, role, moment)


def add_bot(room: Room, moment: Moment) -> Room:
    if not room.rules.has_bots:
        raise Refused("no_bots", gettext_noop("Bots cannot play this game."))
    taken = {moment.read(member.name) for member in room.members}
    name = next((name for name in BOT_NAMES if name not in taken), BOT_NAMES[0])
    return admit(room, None, name, "bot", moment)


def stand_up(room: Room, member: Member, substitute: Member | None, moment: Moment) -> Room:
    """Take the member out of the running game, under that game's ruling for a leaver."""
    if not room.in_game(member.id) or not room.deal:
        return room
    if substitute:
        if not room.rules.takes_substitutes:
            raise Refused("no_substitutes", gettext_noop("This game takes no substitutes."))
        if substitute.role == "screen" or room.has_held_cards(substitute):
            message = gettext_noop("A substitute must be a watcher who has held no hand here.")
            raise Refused("not_a_watcher", message)
        room.deal.require_room_for_handover()
        roster = room.deal.roster
        colour = dealing.free_colour(substitute, [m.colour for m in roster if room.in_game(m.id)])
        room = replace(room, deal=replace(room.deal, roster=(*roster, substitute)))
        room = rebind(room, substitute, colour=colour)
        room = room.told("substituted", substitute, member)
    game = room.rules.remove(room.game, member.id, substitute.id if substitute else None, moment)
    return dealing.moved(room, game, moment)


def drop(room: Room, member: Member) -> Room:
    """Strike a member who holds no cards from the list. Someone else becomes owner or host."""
    members = tuple(
        replace(each, claims=None) if each.claims == member.id else each
        for each in room.members
        if each.id != member.id
    )
    people = [m.id for m in sorted(members, key=lambda m: m.muted) if m.role == "person"]
    owner = next((m for m in (room.owner, room.host, *people) if m in people), None)
    room = replace(remember_mute(room, member), members=members)
    room = room.led_by(owner, room.host if room.host in people else owner)
    return room if people else room.with_setup(locked=False)


def depart(room: Room, member: Member, moment: Moment, substitute: Member | None = None) -> Room:
    room = drop(stand_up(room, member, substitute, moment), member)
    return room if room.owner else dealing.abandon(room, moment)


def listed(players: tuple[int, ...], player: int | None, wanted: bool) -> tuple[int, ...]:
    """The list with or without the player. A full one forgets its oldest."""
    others = tuple(each for each in players if each != player)
    return (*others[1 - MAX_REMEMBERED :], player) if wanted and player is not None else others


def bar(room: Room, player: int | None) -> Room:
    return replace(room, removed=listed(room.removed, player, True))


def remember_mute(room: Room, leaver: Member) -> Room:
    return replace(room, left_muted=listed(room.left_muted, leaver.player, leaver.muted))


def rebind(room: Room, member: Member, **changes: Any) -> Room:
    """Change who sits in a seat. A running game will go into the new identity's history."""
    room = room.with_member(member, **changes)
    if not room.deal:
        return room
    roster = (replace(m, **changes) if m.id == member.id else m for m in room.deal.roster)
    return replace(room, deal=replace(room.deal, roster=tuple(roster)))


def merge(room: Room, guest: int, account: int | None, moment: Moment) -> Room:
    """A guest has signed in; or, with no account, a player has been erased."""
    if guest == account:
        return room
    was, has = room.member_for(guest), room.member_for(account)
    muted = any(m.muted for m in (was, has) if m) or bool({guest, account} & {*room.left_muted})
    if was and (account is None or account in room.removed):
        room = depart(room.told("left", was), was, moment)
    elif was:
        room = seat_account(room, was, account, moment)

    if guest in room.removed:
        # An account with its own place keeps it: the host may only have cleared away a double.
        room = replace(room, removed=listed(room.removed, guest, False))
        room = room if has else bar(room, account)
    member = room.member_for(account)
    if member:
        room = room.with_member(member, muted=muted and member.id != room.owner)
    left_muted = listed(listed(room.left_muted, guest, False), account, muted and not member)

    def renamed(deal: Deal) -> Deal:
        roster = (replace(m, player=account) if m.player == guest else m for m in deal.roster)
        seen = ((account if player == guest else player, seat) for player, seat in deal.seen)
        kept = tuple((player, seat) for player, seat in seen if player is not None)
        return replace(deal, roster=tuple(roster), seen=kept)

    moment.finished[:] = [replace(game, deal=renamed(game.deal)) for game in moment.finished]
    return replace(room, left_muted=left_muted, deal=room.deal and renamed(room.deal))


def seat_account(room: Room, was: Member, account: int | None, moment: Moment) -> Room:
    """The guest's seat becomes the account's, or gives way to one that the account has."""
    has = room.member_for(account)
    other_hand = room.deal and room.deal.seats_of(account) - {was.id}
    if has and has.role == "person" and (other_hand or not room.in_game(was.id)):
        return depart(room.passed_on(was, has), was, moment)
    if has:
        room = depart(room.passed_on(has, was), has, moment)
    if other_hand:
        room = stand_up(room, was, None, moment)
    return room.with_member(was, player=account)


def owner_returns(room: Room, moment: Moment) -> Room:
    if room.host == room.owner:
        return room
    return replace(room, host=room.owner).told("hosts", room.find(room.owner))


def close(room: Room, moment: Moment) -> Room:
    room = dealing.abandon(room, moment)
    return replace(room, closed=True, members=(), owner=None, host=None, game=None, deal=None)
