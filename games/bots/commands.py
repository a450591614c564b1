"""Bots at a table: one command at a time, with no memory from one to the next."""

from collections.abc import Collection
from typing import cast

from games.bots.lines import Plays
from games.bots.marks import wanted_marks
from games.bots.search import plan_turn
from games.rules.command import Command
from games.rules.moment import Moment
from games.rules.the_game import GAME, State, sight
from games.rules.the_game.moves import Concede, EndTurn, Play, SetMark, TakeBack

ID = "bot"  # A room that remembers command ids must give each its own.


def next_move(state: State, bots: Collection[str]) -> tuple[str, Command] | None:
    """Which of these bots acts next, and how. All have their marks up before one starts a turn."""
    movers = [member for member in state.players if member in bots and member != state.turn]
    if state.turn is not None and state.turn in bots:
        movers = [state.turn] if state.laid else [*movers, state.turn]
    for member in movers:
        if command := next_command(state, member):
            return member, command
    return None


def next_command(state: State, member: str) -> Command | None:
    """What this bot does next, if anything. It leaves going first to people."""
    if state.outcome or member not in state.players:
        return None
    if state.turn != member:
        seen = sight(state, member)
        shown, wanted = dict(seen.my_marks), dict(wanted_marks(seen))
        for pile in range(len(seen.piles)):
            if shown.get(pile) != wanted.get(pile):
                return SetMark(pile, wanted.get(pile), id=ID)
        return None
    if plays := rest_of_turn(state, member):
        return Play(*plays[0], id=ID)
    seen = sight(state, member)
    if seen.played >= seen.minimum:
        return EndTurn(confirm=True, id=ID)
    return Concede(id=ID)


def rest_of_turn(state: State, member: str) -> Plays:
    """Carry on with the plan that the turn began with, as long as it is being followed.

    A card clears the marks on its pile. Planning from the start of the turn keeps them in mind.
    """
    laid = tuple((each.card, each.pile) for each in state.laid) if state.turn == member else ()
    seen = sight(state, member)
    marked_since = {pile for pile, _ in seen.marks}.intersection(pile for _, pile in laid)
    if laid and not marked_since:
        for _ in laid:
            state = applied(state, member, TakeBack(id=ID))
        plays = plan_turn(sight(state, member)).plays
        if plays[: len(laid)] == laid:
            return plays[len(laid) :]
    return plan_turn(seen).plays


def applied(state: State, member: str, command: Command) -> State:
    # Once the cards are dealt, no move of The Game takes anything from the world.
    return GAME.moves[type(command)](state, member, command, cast(Moment, None))
