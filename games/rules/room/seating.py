"""Coming into a room, and going out of it."""

from collections import Counter
from typing import Any

from msgspec.structs import replace

from games.rules import text
from games.rules.moment import Moment, Speaker
from games.rules.refusal import Refused, gettext_noop
from games.rules.room import dealing
from games.rules.room.state import COLOURS, MAX_MEMBERS, Member, Role, Room

BOT_NAMES = ("Abacus", "Button", "Cog", "Domino", "Pip")
MAX_REMOVED = 500


def label(room: Room, member_id: str, name: str, moment: Moment) -> str:
    others = (moment.words.get(m.name) for m in room.members if m.id != member_id)
    return text.distinct(text.clean(name, text.NAME_LENGTH), filter(None, others))


def admit(room: Room, player: int | None, name: str, role: Role, moment: Moment) -> Room:
    if len(room.members) >= MAX_MEMBERS:
        message = gettext_noop("This room is full: it holds %(most)s people.")
        raise Refused("room_full", message, most=MAX_MEMBERS)
    member_id = f"m{room.next_member}"
    phrase = moment.say("name", label(room, member_id, name, moment), Speaker(member_id, player))
    used = Counter(member.colour for member in room.members if member.role != "screen")
    colour = min(range(COLOURS), key=lambda each: used[each])
    member = Member(member_id, player, phrase, colour, role, plays=role != "screen")
    room = replace(room, members=(*room.members, member), next_member=room.next_member + 1)
    if room.owner is None and role == "person":
        return replace(room, owner=member_id, host=member_id)
    return room.told("joined", member)


def join(room: Room, player: int, name: str, moment: Moment, role: Role = "person") -> Room:
    if room.closed:
        raise Refused("closed", gettext_noop("This room has been closed."))
    if known := room.member_for(player):
        if known.role == "person" or role == "screen":
            return room
        room = replace(room, members=tuple(m for m in room.members if m is not known))
    if player in room.removed:
        raise Refused("removed", gettext_noop("The host has removed you from this room."))
    if room.setup.locked:
        raise Refused("locked", gettext_noop("This room is locked. Ask the host to unlock it."))
    return admit(room, player, name, role, moment)


def add_bot(room: Room, moment: Moment) -> Room:
    if not room.rules.has_bots:
        raise Refused("no_bots", gettext_noop("Bots cannot play this game."))
    taken = {moment.words.get(member.name) for member in room.members}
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
        room = replace(room, deal=replace(room.deal, roster=(*room.deal.roster, substitute)))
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
    people = [each.id for each in members if each.role == "person"]
    owner = next((m for m in (room.owner, room.host, *people) if m in people), None)
    room = replace(
        room, members=members, owner=owner, host=room.host if room.host in people else owner
    )
    return room if people else room.with_setup(locked=False)


def depart(room: Room, member: Member, moment: Moment, substitute: Member | None = None) -> Room:
    room = drop(stand_up(room, member, substitute, moment), member)
    return room if room.owner else dealing.abandon(room, moment)


def bar(room: Room, player: int | None) -> Room:
    if player is None:
        return room
    return replace(room, removed=(*room.removed[1 - MAX_REMOVED :], player))


def rebind(room: Room, member: Member, **changes: Any) -> Room:
    """Change who sits in a seat. A running game will go into the new identity's history."""
    room = room.with_member(member, **changes)
    if not room.deal:
        return room
    roster = (replace(m, **changes) if m.id == member.id else m for m in room.deal.roster)
    return replace(room, deal=replace(room.deal, roster=tuple(roster)))


def merge(room: Room, guest: int, account: int | None, moment: Moment) -> Room:
    """A guest has signed in; or, with no account, a player has been erased."""
    was, has = room.member_for(guest), room.member_for(account)
    if was and has:
        # One person, two seats. The guest's stays only if the account's has held no cards.
        keep_guest = has.role == "screen" or (room.in_game(was.id) and not room.has_held_cards(has))
        kept, spare = (was, has) if keep_guest else (has, was)
        room = replace(
            room.with_member(kept, muted=was.muted or has.muted),
            owner=kept.id if room.owner == spare.id else room.owner,
            host=kept.id if room.host == spare.id else room.host,
        )
        room = depart(room, spare, moment).with_member(kept, player=account)
    elif was and (account is None or account in room.removed):
        room = depart(room, was, moment).told("left", was)
    elif was:
        if room.running and room.deal and any(m.player == account for m in room.deal.roster):
            room = stand_up(room, was, None, moment)  # The account has already seen a hand.
        room = room.with_member(was, player=account)

    if guest in room.removed:
        room = replace(room, removed=tuple(each for each in room.removed if each != guest))
        room = room if has else bar(room, account)

    def renamed(deal: Any) -> Any:
        roster = (replace(m, player=account) if m.player == guest else m for m in deal.roster)
        return replace(deal, roster=tuple(roster))

    moment.finished[:] = [replace(game, deal=renamed(game.deal)) for game in moment.finished]
    return replace(room, deal=renamed(room.deal)) if room.deal else room


def owner_returns(room: Room, moment: Moment) -> Room:
    if room.host == room.owner:
        return room
    return replace(room, host=room.owner).told("hosts", room.find(room.owner))


def close(room: Room, moment: Moment) -> Room:
    room = dealing.abandon(room, moment)
    return replace(room, closed=True, members=(), owner=None, host=None, game=None, deal=None)
