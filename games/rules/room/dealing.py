"""Putting a game on the table, and taking it off."""

from collections.abc import Iterable
from contextlib import suppress

from msgspec.structs import replace

from games.rules.catalog import GAMES
from games.rules.game import GameState
from games.rules.moment import Moment, Presence
from games.rules.options import Twist
from games.rules.refusal import Refused, gettext_noop
from games.rules.room.state import COLOURS, Deal, Finished, Member, Room


def choose_game(room: Room, kind: str, slugs: Iterable[str], moment: Moment) -> Room:
    """Back to the lobby, with this game and these twists."""
    if kind not in GAMES:
        raise Refused("no_such_game", gettext_noop("That game cannot be played here."))
    wanted = set(slugs)
    kept = room.setup.twists if kind == room.setup.kind else ()
    twists = current_twists(kind, wanted, kept, moment)
    if len(twists) < len(wanted):
        raise Refused("no_such_twist", gettext_noop("This game has no such twist."))
    GAMES[kind].options_for(twists)
    members = (m for m in room.members if m.role != "bot" or GAMES[kind].has_bots)
    return replace(
        room.with_setup(kind=kind, twists=twists),
        members=tuple(replace(member, again=None) for member in members),
        game=None,
        deal=None,
        stage_seq=room.seq + 1 if room.game else room.stage_seq,
    )


def current_twists(
    kind: str, slugs: set[str], kept: Iterable[Twist], moment: Moment
) -> tuple[Twist, ...]:
    """As last edited. A room keeps its copy of a twist that has since been withdrawn."""
    if not slugs:
        return ()
    known = {twist.slug: twist for twist in (*kept, *moment.library.twists(kind))}
    return tuple(twist for slug, twist in known.items() if slug in slugs)


def wanting_seats(room: Room, presence: Presence) -> list[Member]:
    return [m for m in room.members if m.plays and m.id not in presence.gone]


def yet_to_answer(room: Room, presence: Presence) -> list[Member]:
    return [
        member
        for member in wanting_seats(room, presence)
        if member.again is None and member.role == "person" and room.has_held_cards(member)
    ]


def next_players(room: Room, presence: Presence) -> list[Member]:
    """Who would be dealt in now.

    Once anyone has answered "another game?", those of the last game's players who have not are
    left out, except for the host. Watchers take the free seats.
    """
    willing = [m for m in wanting_seats(room, presence) if m.again is not False]
    answered = any(member.again is not None for member in room.members)
    if answered:
        silent = {m.id for m in yet_to_answer(room, presence)} - {room.host}
        willing = [member for member in willing if member.id not in silent]
    most = room.rules.table_size(room.rules.options_for(room.setup.twists))[1]
    seated = sorted(
        willing, key=lambda m: (m.role == "bot", answered and not room.has_held_cards(m))
    )[:most]
    return [member for member in willing if member in seated]


def require_enough(room: Room, players: list[Member]) -> None:
    fewest = room.rules.table_size(room.rules.options_for(room.setup.twists))[0]
    if len(players) < fewest:
        message = gettext_noop("This game needs at least %(fewest)s players.")
        raise Refused("too_few_players", message, fewest=fewest)
    if all(member.role == "bot" for member in players):
        raise Refused("too_few_players", gettext_noop("Bots need a person to play with."))


def free_colour(member: Member, used: list[int]) -> int:
    """A large room shares colours; a table never does."""
    return next((c for c in (member.colour, *range(COLOURS)) if c not in used), member.colour)


def start(room: Room, moment: Moment) -> Room:
    kind, chosen = room.setup.kind, room.setup.twists
    twists = current_twists(kind, {twist.slug for twist in chosen}, chosen, moment)
    room = room.with_setup(twists=twists)
    players = next_players(room, moment.presence)
    require_enough(room, players)
    game = room.rules.deal(room.rules.options_for(twists), tuple(m.id for m in players), moment)

    used: list[int] = []
    for member in players:
        used.append(free_colour(member, used))
        room = room.with_member(member, colour=used[-1])
    return dealt(room, game, twists, moment)


def start_if_all_answered(room: Room, moment: Moment) -> Room:
    asked = room.game and not room.running and any(member.again for member in room.members)
    if asked and not yet_to_answer(room, moment.presence):
        with suppress(Refused):  # Too few are in, say. The lobby shows why.
            return start(room, moment)
    return room


def dealt(room: Room, game: GameState, twists: tuple[Twist, ...], moment: Moment) -> Room:
    members = tuple(replace(member, again=None) for member in room.members)
    roster = tuple(member for member in members if member.id in game.players)
    return replace(
        room,
        members=members,
        game=game,
        deal=Deal(room.deals + 1, moment.now, twists, roster),
        deals=room.deals + 1,
        stage_seq=room.seq + 1,
        moved_at=moment.now,
    )


def moved(room: Room, game: GameState, moment: Moment, by: Member | None = None) -> Room:
    """Every change to a running game comes through here, so each ending is recorded once."""
    rules = room.rules
    same_stage = not game.outcome and rules.stage(game) == rules.stage(room.game)
    room = replace(
        room,
        game=game,
        moved_at=moment.now,
        stage_seq=room.stage_seq if same_stage else room.seq + 1,
    )
    if not game.outcome or not room.deal:
        return room

    moment.finished.append(
        Finished(
            rules.kind, game.outcome, moment.now, room.setup.name, room.deal, rules.record(game)
        )
    )
    if again := rules.redeal(game, moment):
        return dealt(room, again, room.deal.twists, moment).told("redealt", by)
    if game.outcome == "abandoned":
        return room
    lasting = (
        twist
        for twist in room.setup.twists
        if not any(twist.options.get(option) for option in rules.one_game_options)
    )
    return room.with_setup(twists=tuple(lasting))


def abandon(room: Room, moment: Moment) -> Room:
    return moved(room, room.rules.abandon(room.game, moment), moment) if room.running else room
