from random import Random

import pytest
from msgspec.structs import replace

from games.bots import plan_turn, wanted_marks
from games.bots.judge import TERMS, Judge
from games.bots.lines import line_from, skipped
from games.bots.search import POSITIONS
from games.bots.weights import tuned_weights
from games.rules.the_game.piles import can_play
from tests.games.bots.positions import last_cards, seeing


def piles_used(sight):
    return {pile for _, pile in plan_turn(sight).plays}


def test_a_bot_takes_a_backward_step():
    assert (37, 0) in plan_turn(seeing([37, 49, 58, 61, 83, 84], (47, 20, 90, 70))).plays


def test_a_bot_jumps_in_order_to_step_back():
    sight = seeing([21, 31, 51, 53, 56, 58], (20, 70, 95, 40))
    assert plan_turn(sight).plays[:2] == ((31, 0), (21, 0))


@pytest.mark.parametrize("kind", ["mine", "small"])
def test_a_bot_keeps_off_a_marked_pile_when_another_will_do(kind):
    sight = seeing([24, 26, 45, 48, 51, 53], (20, 19, 90, 91))
    assert 0 in piles_used(sight)
    assert 0 not in piles_used(replace(sight, marks=((0, kind),)))


def test_a_bot_plays_on_a_marked_pile_rather_than_lose():
    assert piles_used(seeing([50, 51], (40, 98, 3, 4), marks=((0, "mine"),))) == {0}


def test_a_bot_covers_every_fire_that_is_due_at_any_cost():
    sight = seeing([3, 4, 50, 52, 96, 97], (2, 22, 77, 98), on_fire=True, due=frozenset({1, 2}))
    assert piles_used(sight) >= {1, 2}


def test_a_bot_that_has_played_enough_and_holds_nothing_close_ends_its_turn():
    assert plan_turn(seeing([45, 48, 51, 53], (5, 9, 90, 95), played=2)).plays == ()


def test_the_minimum_is_reached_whenever_some_order_of_play_reaches_it():
    random, reached = Random(0), set()
    for _ in range(400):
        tops = [*random.sample(range(55, 80), 2), *random.sample(range(20, 45), 2)]
        hand = random.sample([card for card in range(30, 72) if card not in tops], 7)
        sight = seeing(hand, tuple(tops), minimum=random.randint(1, 5))
        most = max(n for n in range(sight.minimum + 1) if can_play(hand, sight.piles, n))
        assert min(len(plan_turn(sight).plays), sight.minimum) == most
        reached.add(most == sight.minimum)
    assert reached == {True, False}


def test_the_last_cards_are_all_played_whenever_they_can_be():
    random, wins = Random(1), set()
    for _ in range(200):
        *hand, a, b, c, d = random.sample(range(35, 66), 9)
        sight = last_cards(hand, (a, b, c, d))
        won = len(plan_turn(sight).plays) == len(hand)
        assert won == can_play(hand, sight.piles, len(hand))
        wins.add(won)
    assert wins == {True, False}


def test_thinking_stops_at_a_count_of_positions(monkeypatch):
    judged, cost = [], Judge.cost
    monkeypatch.setattr(Judge, "cost", lambda *args: judged.append(args) or cost(*args))
    hand = [*range(12, 82, 10), *range(13, 73, 10)]
    assert len(plan_turn.__wrapped__(seeing(hand, minimum=5)).plays) >= 5
    assert len(judged) == POSITIONS


def test_every_table_size_has_a_weight_for_every_term():
    sight = seeing([10, 20])
    assert len(Judge(sight).terms(*line_from(sight)[1:])) == len(TERMS)
    assert {size: tuple(weights) for size, weights in tuned_weights().items()} == dict.fromkeys(
        range(1, 6), TERMS
    )


def test_marks_always_count_against_a_pile():
    for weights in tuned_weights().values():
        assert min(*weights["mine"], *weights["small"]) > 0


def test_room_counts_only_cards_that_are_still_to_come():
    sight = seeing([15, 25], (10, 1, 100, 100), gone=frozenset({10, 12}))
    assert skipped(sight, ((15, 0),)) == 3
    assert skipped(sight, ((25, 0), (15, 0))) == 3
    assert skipped(seeing([60], (1, 1, 50, 100)), ((60, 2),)) == -9


@pytest.mark.parametrize(
    ("hand", "marks"),
    [
        ([30], ((0, "mine"),)),
        ([80], ((3, "mine"),)),
        ([43], ((0, "small"),)),
        ([44], ()),
        ([30, 41, 89], ((0, "mine"), (2, "small"))),
    ],
)
def test_marks_stand_for_a_backward_step_or_a_close_card(hand, marks):
    assert wanted_marks(seeing(hand, (40, 5, 90, 70))) == marks


def test_a_distant_card_is_not_close_even_if_nothing_is_left_in_between():
    gone = frozenset(range(40, 45))
    assert wanted_marks(seeing([45], (40, 5, 90, 70), gone=gone)) == ((0, "small"),)
    assert wanted_marks(seeing([46], (40, 5, 90, 70), gone=gone)) == ()


def test_a_close_card_marks_only_the_nearer_of_two_piles():
    assert wanted_marks(seeing([43], (40, 42, 90, 70))) == ((1, "small"),)


def test_a_bot_with_nobody_to_tell_marks_nothing():
    assert wanted_marks(seeing([30], (40, 5, 90, 70), others=())) == ()
