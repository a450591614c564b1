"""Whole games among bots, through the rules and commands that rooms use."""

from collections.abc import Iterator
from random import Random

from games.bots.commands import ID, applied, next_move
from games.rules.the_game import Options, State, deal_from
from games.rules.the_game.moves import GoFirst
from games.rules.the_game.piles import CARDS


def deals(options: Options, players: int, games: int, seed: int) -> Iterator[State]:
    """A seed gives the same shuffles whatever the options, and a longer run extends a shorter."""
    random = Random(str(seed))  # As numbers, 1 and -1 would be the same seed.
    seats = tuple(str(seat) for seat in range(players))
    for _ in range(games):
        yield deal_from(options, seats, bytes(random.sample(CARDS, len(CARDS))))


def played_out(state: State, first: str | None = None) -> State:
    """The end of a fresh deal with a bot in every seat."""
    state = applied(state, first or state.players[0], GoFirst(id=ID))
    while move := next_move(state, state.players):
        state = applied(state, *move)
    return state
