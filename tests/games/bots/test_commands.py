from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from games.bots import hint_for, next_command, next_move, plan_turn, wanted_marks
from games.bots.commands import applied
from games.bots.selfplay import deals, played_out
from games.rules.the_game import sight
from games.rules.the_game.moves import Concede, EndTurn, Play, SetMark
from tests.games.bots.positions import PUBLISHER, games_under_way, started, started_games


def with_secrets_shuffled(state, member, random):
    secrets = list(state.deck) + [c for o in state.after(member) for c in state.hands[o]]
    random.shuffle(secrets)
    hands = dict(state.hands)
    for other in state.after(member):
        hands[other] = bytes(sorted(secrets.pop() for _ in hands[other]))
    return replace(state, hands=hands, deck=bytes(secrets), spreads=())


@settings(max_examples=40)
@given(games_under_way(), st.randoms(use_true_random=True))
def test_a_bots_choice_does_not_depend_on_other_hands_or_the_deck(state, random):
    for member in state.players:
        choice = next_command(state, member), hint_for(state, member)
        plan_turn.cache_clear()
        other = with_secrets_shuffled(state, member, random)
        assert (next_command(other, member), hint_for(other, member)) == choice


@settings(max_examples=40)
@given(started_games())
def test_bots_finish_any_rule_set_with_legal_moves_and_never_give_up(state):
    end = played_out(state)  # The rules refuse an illegal move by raising.
    assert end.outcome in ("won", "lost")
    assert end.ending != "conceded"


def test_a_bot_that_remembers_nothing_plays_the_same_game():
    state = started(seed=4)
    expected = played_out(state).turns
    while move := next_move(state, state.players):
        plan_turn.cache_clear()
        state = applied(state, *move)
    assert state.turns == expected


def test_card_by_card_a_bot_plays_the_turn_that_it_planned():
    state, plans = started(seed=5), []
    while move := next_move(state, state.players):
        if isinstance(move[1], Play) and not state.laid:
            plans.append(plan_turn(sight(state, state.turn)).plays)
        state = applied(state, *move)
    assert [tuple(zip(t.cards, t.piles, strict=True)) for t in state.turns if t.cards] == plans


def test_all_marks_are_up_before_a_bot_starts_its_turn():
    state, shown = started(seed=6), 0
    while move := next_move(state, state.players):
        if isinstance(move[1], Play) and not state.laid:
            for other in state.after(state.turn):
                seen = sight(state, other)
                assert set(seen.my_marks) == set(wanted_marks(seen))
                shown += len(seen.my_marks)
        state = applied(state, *move)
    assert shown


def test_bots_wait_for_a_person_to_go_first():
    state = next(deals(PUBLISHER, 3, 1, 0))
    while move := next_move(state, {"1", "2"}):
        assert isinstance(move[1], SetMark)
        state = applied(state, *move)
    assert state.turn is None


def holding(hand, piles):
    state = started()
    return replace(state, hands={**state.hands, "0": bytes(hand)}, piles=piles)


def test_a_bot_heeds_a_mark_set_in_the_middle_of_its_turn():
    state = holding([21, 23, 45, 48, 51, 53], (20, 17, 90, 91))
    state = applied(state, "0", next_command(state, "0"))
    pile = state.laid[0].pile
    assert next_command(state, "0").pile == pile
    assert next_command(applied(state, "1", SetMark(pile, "mine", id="a")), "0").pile != pile


def test_a_bot_finishes_a_turn_that_it_would_not_have_begun():
    state = applied(holding([3, 45, 48, 51, 53, 60], (1, 1, 100, 100)), "0", Play(60, 0, id="a"))
    state = applied(state, "0", next_command(state, "0"))
    assert state.piles == (60, 3, 100, 100)
    assert isinstance(next_command(state, "0"), EndTurn)


def test_a_bot_left_with_no_legal_card_concedes():
    state = applied(holding([50, 51, 70], (40, 98, 3, 4)), "0", Play(70, 0, id="a"))
    assert isinstance(next_command(state, "0"), Concede)


def test_a_bot_has_nothing_to_do_after_the_game_or_without_a_seat():
    end = played_out(started())
    assert next_command(end, end.turn) is None
    assert next_command(started(), "watcher") is None


def test_bots_win_most_games_under_the_publishers_rules():
    assert sum(played_out(deal).outcome == "won" for deal in deals(PUBLISHER, 3, 30, 0)) >= 20
