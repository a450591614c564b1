import pytest

from games.bots import hint, hint_for, hints, next_move, plan_turn
from games.bots.commands import applied
from games.rules.the_game import Options
from games.rules.the_game.moves import Play
from tests.games.bots.positions import last_cards, seeing, started

FIRE = {"on_fire": True, "due": frozenset({0})}
MIDDLE = [45, 48, 51, 53]


@pytest.mark.parametrize(
    ("sight", "reason", "params"),
    [
        (seeing([50, 51], (97, 98, 3, 4)), hints.STUCK, {}),
        (last_cards([50, 51], (40, 98, 3, 4)), hints.WINS, {}),
        (last_cards([20, 51], (40, 98, 3, 4)), hints.LAST_CARDS, {}),
        (seeing([5, 6], (77, 2, 3, 4), **FIRE), hints.BURNS, {"card": 77}),
        (seeing(MIDDLE, (5, 9, 90, 95), played=2), hints.ENOUGH, {}),
        (seeing([5, 80], (77, 2, 3, 4), **FIRE), hints.COVERS, {"card": 80, "top": 77}),
        (seeing([21, 31], (20, 70, 15, 16)), hints.ZIGZAG, {"card": 21, "top": 31}),
        (seeing([37, 89], (47, 20, 90, 70)), hints.STEPS_BACK, {"card": 37, "top": 47}),
        (
            seeing([24, 26, *MIDDLE], (20, 19, 90, 91), marks=((0, "mine"),)),
            hints.LEAVES,
            {"top": 20},
        ),
        (seeing([2, 3, *MIDDLE]), hints.FREE, {}),
        (seeing([3, 5, 45, 55]), hints.PAIR, {"low": 45, "high": 55}),
        (seeing([3, 5, *MIDDLE]), hints.BALANCE, {"skipped": 2}),
    ],
)
def test_a_hint_gives_the_bots_turn_and_its_most_pressing_reason(sight, reason, params):
    assert hint(sight) == hints.Hint(plan_turn(sight).plays, reason, params)


@pytest.mark.parametrize("seed", range(4))
def test_a_hint_holds_while_it_is_followed_and_always_makes_a_sentence(seed):
    state = started(Options(deal="publisher", on_fire=seed % 2 == 1), seed=seed)
    while move := next_move(state, state.players):
        member, command = move
        before, state = state, applied(state, member, command)
        if isinstance(command, Play) and not state.outcome:
            advice = hint_for(before, member)
            assert advice.plays == ((command.card, command.pile), *hint_for(state, member).plays)
            assert "%" not in advice.reason % advice.params
