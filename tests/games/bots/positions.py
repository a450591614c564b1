"""Ways to make a seat's view or a game under way."""

from random import Random

from hypothesis import assume
from hypothesis import strategies as st

from games.bots import next_move
from games.bots.commands import applied
from games.bots.selfplay import deals
from games.rules.refusal import Refused
from games.rules.the_game import GAME, Options, Sight
from games.rules.the_game.moves import GoFirst

PUBLISHER = Options(deal="publisher")


def seeing(hand, piles=(1, 1, 100, 100), **changes):
    """A seat at a table of three. The only cards gone are the tops, unless `gone` says more."""
    fields = {
        "gone": frozenset(piles) - {1, 100},
        "deck": 60,
        "others": (6, 6),
        "minimum": 2,
        "played": 0,
        "base_minimum": 2,
        "hand_size": 6,
        "marks": (),
        "my_marks": (),
        "on_fire": False,
        "due": frozenset(),
    }
    return Sight(hand=tuple(sorted(hand)), piles=piles, **fields | changes)


def last_cards(hand, piles):
    gone = frozenset(range(2, 100)) - set(hand)
    return seeing(hand, piles, gone=gone, deck=0, others=(), minimum=1)


def started(options=PUBLISHER, players=3, seed=0):
    return applied(next(deals(options, players, 1, seed)), "0", GoFirst(id="a"))


def after_moves(state, count):
    """The game after so many bot commands, or just before its last."""
    for _ in range(count):
        following = applied(state, *next_move(state, state.players))
        if following.outcome:
            break
        state = following
    return state


@st.composite
def started_games(draw):
    """Any rule set that an editor can save, at any table size."""
    options = Options(
        deal=draw(st.sampled_from(["publisher", "standard"])),
        minimum=draw(st.integers(0, 5)),
        hand_change=draw(st.integers(-3, 3)),
        on_fire=draw(st.booleans()),
    )
    try:
        GAME.check(options)
    except Refused:
        assume(False)
    return started(options, draw(st.integers(*GAME.table_size(options))), draw(st.integers(0, 999)))


@st.composite
def games_under_way(draw):
    return after_moves(draw(started_games()), Random(draw(st.integers())).randrange(200))
