from random import Random

import msgspec
import pytest

from games.bots import next_move, review
from games.bots.commands import applied
from games.bots.reviews import sights
from games.bots.selfplay import played_out
from games.rules.moment import Moment, Presence
from games.rules.the_game import GAME, Options, Record, sight
from games.rules.the_game.moves import EndTurn, Play
from games.rules.the_game.piles import fits
from tests.games.bots.positions import after_moves, started


def stored(state):
    return msgspec.json.decode(msgspec.json.encode(GAME.record(state)), type=Record)


def finished(state):
    while move := next_move(state, state.players):
        state = applied(state, *move)
    return state


def carelessly(state):
    """A turn of the cards that jump furthest."""
    member = state.turn
    while not state.outcome and len(state.laid) < state.minimum:
        _, card, pile = max(
            (abs(card - top), card, pile)
            for card in state.hands[member]
            for pile, top in enumerate(state.piles)
            if fits(card, pile, top)
        )
        state = applied(state, member, Play(card, pile, id="a"))
    return state if state.outcome else applied(state, member, EndTurn(id="a"))


def test_bots_find_nothing_to_improve_in_their_own_game():
    end = played_out(started(seed=2), first="1")
    looked_back = review(stored(end))
    assert (looked_back.bots_cards_left, looked_back.costly_turns) == (end.cards_left, ())


def test_a_careless_turn_is_shown_with_the_better_play():
    start = started(seed=3)
    record = stored(finished(carelessly(start)))
    (turn,) = review(record).costly_turns
    assert (turn.turn, turn.piles, turn.hand) == (0, start.piles, tuple(start.hands["0"]))
    assert list(turn.played) == record.turns[0].plays
    assert turn.room_lost > 100
    assert {card for card, _ in turn.better.plays} <= set(turn.hand)
    assert review(record).bots_cards_left == played_out(start).cards_left


def test_at_most_three_turns_are_shown_in_order_of_play():
    state = started(Options(minimum=1), seed=1)
    for _ in range(4):
        state = carelessly(state)
    turns = [turn.turn for turn in review(stored(finished(state))).costly_turns]
    assert len(turns) == 3
    assert turns == sorted(turns)


def test_each_turn_is_judged_on_what_its_player_saw():
    state, seen = started(Options(deal="publisher", minimum=3, on_fire=True), seed=2), []
    while move := next_move(state, state.players):
        if isinstance(move[1], Play) and not state.laid:
            seen.append(sight(state, state.turn))
        state = applied(state, *move)

    def in_order(view):
        marks = {"marks": sorted(view.marks), "my_marks": sorted(view.my_marks)}
        return msgspec.structs.replace(view, **marks)

    rebuilt = [in_order(view) for turn, view in sights(stored(state)) if turn.plays]
    assert rebuilt == [in_order(view) for view in seen]
    assert any(view.due for view in seen)


@pytest.mark.parametrize("substitute", [None, "new"])
@pytest.mark.parametrize("leaver", ["0", "1"])
@pytest.mark.parametrize("moves", [0, 5, 60, 500])
def test_a_game_with_a_leaver_is_finished_and_compared_with_the_deal_as_it_was(
    moves, leaver, substitute
):
    start = started(seed=8)
    moment = Moment(0, Random(0), None, Presence(), {}, 1)
    state = GAME.remove(after_moves(start, moves), leaver, substitute, moment)
    end = finished(state) if state.turn else played_out(state)
    assert end.outcome
    first = end.turns[0].by.replace("new", leaver)
    assert review(stored(end)).bots_cards_left == played_out(start, first).cards_left


def test_a_game_abandoned_before_any_card_has_a_review():
    assert review(stored(GAME.abandon(started(), None))).costly_turns == ()
