from itertools import combinations

import pytest

from games.rules.ito.state import MAX_WORDINGS
from games.rules.moment import Drawn
from tests.games.rules.notation import Ito
from tests.games.rules.table import NAMES, TWISTS, Table

THREE = "Ada: 10 | Bo: 50 | Cy: 90"
SLUGS = [twist.slug for twist in TWISTS["ito"]]
SECOND = "second-category"


def test_each_player_sees_only_their_own_number_until_the_reveal():
    table = Ito(THREE).chosen().lay("A B C").agree("Ada Bo")
    assert table.shown("Bo", "number") == [None, 50, None]
    assert table.shown(None, "number") == [None] * 3
    table.agree("Cy")
    assert table.shown(None, "number") == [10, 50, 90]
    assert (table.view()["phase"], table.view()["ended_at"]) == ("over", table.now)


def test_numbers_run_from_1_to_100():
    names = " ".join(NAMES[:10])
    tables = (Table("ito", names, "two-numbers-each", seed).started() for seed in range(50))
    assert {card.number for table in tables for card in table.game.cards} == set(range(1, 101))


@pytest.mark.parametrize(
    ("row", "outcome", "misplaced"),
    [("A B C D", "won", 0), ("D A B C", "lost", 1), ("A B D C", "lost", 1), ("D C B A", "lost", 3)],
)
def test_a_rising_row_wins_and_a_loss_says_how_near_it_came(row, outcome, misplaced):
    view = Ito(f"{THREE} | Di: 91").chosen().lay(row).agree().view()
    assert (view["outcome"], len(view["out_of_place"])) == (outcome, misplaced)


def test_votes_are_visible_can_change_and_settle_when_all_agree():
    table = Ito(THREE)
    table.do("Ada Bo", "choose", offer=1)
    table.do("Cy", "choose", offer=0)
    assert (list(table.view()["votes"].values()), table.game.phase) == ([1, 1, 0], "choosing")
    table.do("Cy", "choose", offer=1)
    assert table.view()["category"]["subject"] == "Subject 2"


def test_only_the_host_settles_a_vote_even_when_only_watching():
    table = Ito(THREE)
    assert table.refusal("Bo", "choose", offer=0, settle=True) == "not_host"
    table.do("Ada", "watch")
    assert table.refusal("Ada", "choose", offer=0) == "watching"
    table.do("Ada", "choose", offer=0, settle=True)
    assert table.game.phase == "clues"


@pytest.mark.parametrize(("type", "more"), [("clue", {"text": "Ant"}), ("place", {"after": None})])
def test_the_category_can_be_replaced_until_the_first_clue_or_placement(type, more):
    table = Ito(THREE).chosen()
    table.do("Bo", "redraw")
    assert table.subjects() == ["Subject 3", "Subject 4"]
    assert table.refusal("Ada", type, card="A", **more) == "wrong_phase"
    table.chosen().do("Ada", type, card="A", **more)
    assert table.refusal("Bo", "redraw") == "too_late"


def test_too_few_categories_stop_the_deal():
    assert Table("ito", categories=1).refusal("Ada", "start") == "too_few_categories"


def test_a_category_with_a_line_break_in_it_is_shown_on_one_line():
    table = Table("ito")
    table.library.all[0] = Drawn(1, "Two\nlines", "low", "high")
    assert table.started().view()["offers"][0]["subject"] == "Two lines"


def test_a_clue_is_its_owners_to_give_and_neither_places_the_card_nor_clears_agreement():
    table = Ito(THREE).chosen()
    assert table.refusal("Bo", "clue", card="A", text="Ant") == "not_yours"
    table.do("Ada", "clue", card="A", text="Ant")
    assert table.row == ""
    table.lay("A B C").agree("Bo").do("Ada", "clue", card="A", text="Bee")
    assert (table.shown("Bo", "clue"), table.names(table.game.agreed)) == (
        ["Bee", None, None],
        "Bo",
    )


def test_a_clue_cannot_be_reworded_without_end():
    table = Ito(THREE).chosen()
    table.do("Ada " * MAX_WORDINGS, "clue", card="A", text="Ant")
    assert table.refusal("Ada", "clue", card="A", text="Bee") == "too_many"
    assert table.view("Ada")["can_clue"] == []


@pytest.mark.parametrize("text", ["Formula 1", "٣", "五", "Ⅳ", "½", "a few €", "$"])
@pytest.mark.parametrize(("type", "more"), [("clue", {"card": "A"}), ("chat", {})])
def test_numerals_and_currency_signs_are_held_back_until_sent_anyway(text, type, more):
    table = Ito(THREE).chosen()
    assert table.refusal("Ada", type, text=text, **more) == "confirm"
    assert table.refusal("Ada", type, text=text, confirm=True, **more) is None


def test_numbers_are_free_to_say_after_the_game():
    assert Ito(THREE).chosen().lay("A B C").agree().refusal("Ada", "chat", text="10!") is None


def test_only_its_owner_first_places_a_card_and_then_anyone_moves_it():
    table = Ito(THREE).chosen()
    assert table.refusal("Bo", "place", card="A", after=None) == "not_yours"
    table.lay("A C").do("Bo", "place", card="B", after="A")
    table.do("Bo", "place", card="C", after=None)
    assert (table.row, table.names(table.shown(None, "moved_by"))) == ("C A B", "Ada Bo Bo")
    assert table.refusal("Bo", "place", card="C", after="C") == "no_such_place"


def test_agreeing_waits_for_every_card_and_can_be_withdrawn():
    table = Ito(THREE).chosen().lay("A B")
    assert table.refusal("Ada", "agree", row_version=2) == "not_all_placed"
    table.lay("A B C").agree("Ada Ada Bo").do("Ada", "withdraw")
    assert table.agree("Cy").names(table.room.waiting_for()) == "Ada"


def test_only_a_change_of_order_clears_agreement():
    table = Ito(THREE).chosen().lay("A B C").agree("Ada Bo")
    table.do("Cy", "place", card="B", after="A")
    assert (len(table.game.agreed), table.game.row_version) == (2, 3)
    table.do("Cy", "place", card="B", after="C")
    assert (table.game.agreed, table.game.row_version) == ((), 4)


def test_two_moves_made_at_once_both_apply_and_agreeing_with_the_old_row_is_refused():
    table = Ito(THREE).chosen().lay("A B C")
    seen, version = table.room.seq, table.game.row_version
    table.do("Ada", "place", card="C", after=None, seen=seen)
    table.do("Bo", "place", card="A", after="B", seen=seen)
    assert table.row == "C B A"
    assert table.refusal("Cy", "agree", row_version=version) == "row_changed"


def test_the_host_may_agree_for_a_player_who_is_away_and_it_is_recorded():
    table = Ito(THREE).chosen().lay("A B C").agree("Ada Bo")
    assert table.refusal("Ada", "agree", row_version=3, member="Cy") == "not_away"
    table.away("Cy")
    assert table.refusal("Bo", "agree", row_version=3, member="Cy") == "not_host"
    (noted,) = table.agree("Ada", member="Cy").finished[0].record.agreed_for
    assert table.names([noted.by, noted.member]) == "Ada Cy"


def test_an_exposed_number_abandons_the_attempt_and_deals_again_under_the_same_category():
    table = Ito(THREE, "reverse-the-scale").chosen().lay("A B")
    category = table.view()["category"]
    table.do("Bo", "exposed")
    assert [game.outcome for game in table.finished] == ["abandoned"]
    assert (table.view()["category"], table.row, table.game.phase) == (category, "", "clues")
    assert [card.number for card in table.game.cards] != [10, 50, 90]
    notice = table.surroundings().notices[-1]
    assert (notice.type, notice.by) == ("redealt", "Bo")


def test_a_leaver_takes_their_cards_out_and_one_player_cannot_go_on_alone():
    table = Ito(THREE).chosen().lay("A B C").agree("Ada Cy")
    table.do("Bo", "leave")
    assert (table.row, table.game.agreed, table.game.outcome) == ("A C", (), None)
    table.do("Cy", "leave")
    assert table.game.outcome == "abandoned"


def test_the_vote_settles_when_its_last_dissenter_leaves():
    table = Ito(THREE)
    table.do("Ada Bo", "choose", offer=0)
    table.do("Cy", "leave")
    assert table.game.phase == "clues"


def test_with_two_numbers_each_any_reversal_loses():
    table = Ito("Ada: 10 20 | Bo: 50 60", "two-numbers-each").chosen()
    assert table.shown("Ada", "number") == [10, 20, None, None]
    assert table.lay("B A C D").agree().game.outcome == "lost"


def test_one_example_stands_for_its_category():
    table = Ito(THREE, f"one-example-only {SECOND}").chosen().lay("A B C")
    for text in ("Ant", "Bee"):
        table.do("Ada", "clue", card="A", text=text)
        assert table.refusal("Ada", "clue", card="A", text="Cow") == "one_example"
        if text == "Ant":
            table.agree().chosen()
    assert (table.shown(None, "first_clue")[0], table.shown(None, "clue")[0]) == ("Ant", "Bee")


def test_a_second_category_keeps_the_row_reveals_nothing_and_only_the_final_row_is_judged():
    table = Ito(THREE, SECOND).chosen().lay("C B A").agree()
    assert (table.game.phase, table.game.round, table.row) == ("choosing", 2, "C B A")
    assert table.shown(None, "number") == [None] * 3
    assert "Subject 1" not in table.subjects()
    assert table.chosen().lay("A B C").agree().game.outcome == "won"


def test_with_no_second_category_left_the_group_types_a_different_one():
    table = Ito(THREE, SECOND, categories=2).chosen().lay("A B C")
    table.library.all.pop()
    assert table.agree().view("Bo")["can"] == ["exposed", "redraw", "propose"]
    ends = {"low": "Soft", "high": "Loud"}
    assert table.refusal("Bo", "propose", subject="subject 1", **ends) == "same_category"
    table.do("Bo", "propose", subject="Noises", **ends)
    assert table.chosen().agree().game.outcome == "won"


def test_a_second_category_is_offered_again_after_a_redeal_and_never_as_the_first():
    table = Ito(THREE, SECOND).chosen().lay("A B C").agree().chosen()
    table.do("Ada", "exposed")
    table.do("Ada", "redraw")
    assert table.subjects() == ["Subject 3", "Subject 4"]
    table.category_events.clear()
    table.chosen().lay("A B C").agree()
    assert table.subjects() == ["Subject 2", "Subject 1"]
    assert table.category_events == [(3, "chosen"), (1, "offered")]


def test_redrawing_the_second_category_clears_an_agreement_made_for_someone():
    table = Ito(THREE, SECOND).chosen().lay("A B C").agree().chosen()
    table.away("Cy")
    table.agree("Ada", member="Cy").do("Bo", "redraw")
    assert (table.game.agreed, table.game.agreed_for) == ((), ())


@pytest.mark.parametrize("row", ["A B C", "C B A"])
def test_reverse_swaps_the_ends_and_lasts_until_a_win_or_a_loss(row):
    table = Ito(THREE, "reverse-the-scale one-example-only").chosen()
    table.do("Ada", "abandon")
    assert table.started().chosen().view()["category"]["low"] == "high"
    table.lay(row).agree()
    assert [twist.slug for twist in table.room.setup.twists] == ["one-example-only"]
    assert table.started().chosen().view()["category"]["low"] == "low"


def test_everyday_objects_draws_no_category():
    table = Ito(THREE, "everyday-objects", categories=0)
    assert (table.game.phase, table.view()["category"]["low"][:7]) == ("clues", "Awkward")
    assert table.refusal("Ada", "redraw") == "too_late"


def test_everyday_objects_is_the_first_of_two_scales_and_reverse_swaps_both():
    table = Ito(THREE, f"everyday-objects {SECOND} reverse-the-scale")
    view = table.lay("A B C").agree().chosen().view()
    assert (view["first_category"]["low"][:4], view["category"]["low"]) == ("Easy", "high")


@pytest.mark.parametrize("twists", [" ".join(c) for n in range(6) for c in combinations(SLUGS, n)])
def test_every_combination_of_twists_is_won_by_a_rising_row(twists):
    hands = "Ada: 1 3 | Bo: 2 100" if "two-numbers" in twists else "Ada: 100 | Bo: 1"
    table = Ito(hands, twists)
    for _ in range(2 if SECOND in twists else 1):
        if table.game.phase == "choosing":
            table.chosen()
        table.lay("A C B D" if "two-numbers" in twists else "B A").agree()
    assert [game.outcome for game in table.finished] == ["won"]


@pytest.mark.parametrize(
    ("players", "twists", "advice"),
    [(3, "", "try"), (4, "", None), (5, SLUGS[0], None), (6, SLUGS[0], "very hard")],
)
def test_the_lobby_suggests_two_numbers_to_a_few_and_warns_past_ten_cards(players, twists, advice):
    given = Table("ito", " ".join(NAMES[:players]), twists).surroundings().lobby.advice
    assert advice in given if advice else given is None


def test_hidden_words_leave_the_view():
    table = Ito(THREE).chosen()
    table.do("Ada", "clue", card="A", text="Ant")
    table.words = dict.fromkeys(table.words)
    assert (table.view()["category"]["hidden"], table.shown(None, "clue")[0]) == (True, None)


@pytest.mark.parametrize(
    ("type", "fields"), [("withdraw", {}), ("place", {"card": "C", "after": None})]
)
def test_an_agreement_made_for_someone_is_struck_out_when_it_is_undone(type, fields):
    table = Ito(THREE).chosen().lay("A B C")
    table.away("Cy")
    table.agree("Ada", member="Cy").do("Cy", type, **fields)
    assert table.agree().finished[0].record.agreed_for == ()


def test_a_vote_for_an_offer_that_has_been_replaced_is_stale():
    table = Ito(THREE)
    seen = table.room.seq
    table.do("Bo", "redraw")
    assert table.refusal("Cy", "choose", offer=0, seen=seen) == "stale"
