import pytest

from games.rules.options import Twist
from tests.games.rules.notation import TheGame, running
from tests.games.rules.table import NAMES, Table, refused

FIRE = "on-fire"


@pytest.mark.parametrize("fire", ["", FIRE])
@pytest.mark.parametrize(
    ("twists", "hand_and_minimum"),
    [
        ("", {2: (10, 2), 3: (10, 2), 4: (9, 1), 5: (9, 1)}),
        ("publishers-rules", {1: (8, 2), 2: (7, 2), 3: (6, 2), 4: (6, 2), 5: (6, 2)}),
        ("expert", {1: (8, 3), 2: (7, 3), 3: (6, 3), 4: (6, 3), 5: (6, 3)}),
        ("expert publishers-rules", {1: (8, 3), 2: (7, 3), 5: (6, 3)}),
        ("expert-small-hands", {1: (7, 3), 2: (6, 3), 3: (5, 3), 4: (5, 3), 5: (5, 3)}),
        ("expert-small-hands expert publishers-rules", {1: (7, 3), 4: (5, 3)}),
    ],
)
def test_each_rule_set_deals_its_own_hands_and_minimum(twists, hand_and_minimum, fire):
    for players, (hand, minimum) in hand_and_minimum.items():
        table = Table("the-game", " ".join(NAMES[:players]), f"{twists} {fire}").started()
        view = table.view("Ada")
        assert (view["hand_sizes"], view["minimum"]) == ([hand] * players, minimum)
        assert (view["deck"], view["cards_left"]) == (98 - hand * players, 98)
        assert (list(view["piles"]), view["turn"]) == ([1, 1, 100, 100], None)
        assert table.game.options.on_fire == bool(fire)


def test_the_standard_deal_needs_two_players_and_says_that_it_is_generous():
    table = Table("the-game", "Ada")
    assert table.refusal("Ada", "start") == "too_few_players"
    assert "more generous" in table.surroundings().lobby.advice


@pytest.mark.parametrize(
    ("options", "others", "code"),
    [
        ({"minimum": 4}, ["expert"], "twists_clash"),
        ({"minimum": 5, "hand_change": -3}, ["publishers-rules"], "unplayable"),
        ({"jokers": True}, [], "unplayable"),
    ],
)
def test_twists_that_clash_or_cannot_be_played_are_refused(options, others, code):
    table = Table("the-game")
    table.library.all_twists["the-game"] = [
        *table.library.twists("the-game"),
        Twist("new", "New", options=options),
    ]
    assert table.refusal("Ada", "setup", game="the-game", twists=["new", *others]) == code


def test_who_starts_can_change_until_the_first_card():
    table = running("the-game")
    card = table.view("Cy")["hand"][0]
    assert table.refusal("Cy", "play", card=card, pile=0) == "not_your_turn"
    table.do("Bo Cy", "go_first")
    table.do("Cy", "play", card=card, pile=0)
    assert table.refusal("Bo", "go_first") == "too_late"


def test_a_card_goes_the_way_of_its_pile_or_exactly_ten_back():
    view = TheGame("Ada: 36 37 38 48 64 74 75 76 | Bo: 2", piles="47 90 65 3").view("Ada")
    assert view["legal"] == [[37, 48, 64, 74, 75, 76], [], [36, 37, 38, 48, 64, 75], []]
    assert view["backward"] == [37, None, 75, None]


def test_backward_steps_can_follow_each_other():
    table = TheGame("Ada: 17 27 37 | Bo: 2", piles="47 1 100 100")
    table.play("Ada", "37>0 27>0 17>0")
    assert table.game.piles[0] == 17
    assert table.game.log[-1].type == "step_back"


@pytest.mark.parametrize(
    ("name", "card", "pile", "code"),
    [
        ("Bo", 60, 0, "not_your_turn"),
        ("Ada", 60, 0, "not_in_hand"),
        ("Ada", 10**30, 0, "not_in_hand"),
        ("Ada", -1, 0, "not_in_hand"),
        ("Ada", 30, 0, "does_not_fit"),
        ("Ada", 30, 4, "malformed"),
    ],
)
def test_an_illegal_play_is_refused(name, card, pile, code):
    table = TheGame("Ada: 30 50 | Bo: 60", piles="47 1 100 100")
    assert table.refusal(name, "play", card=card, pile=pile) == code


def test_a_turn_takes_the_minimum_then_draws_as_many_as_were_played():
    table = TheGame("Ada: 10 11 12 13 | Bo: 20 21 | Cy: 30 31")
    table.play("Ada", "10>0")
    assert table.refusal("Ada", "end_turn") == "too_few"
    table.turn("Ada", "11>0 12>1")
    assert (table.hand("Ada"), table.on_turn) == ("13 91 92 93", "Bo")


def test_once_the_deck_is_empty_one_card_is_enough_and_empty_hands_are_skipped():
    table = TheGame("Ada: 10 11 12 | Bo: 20 | Cy: 30 31", deck="90")
    table.turn("Ada", "10>0 11>0")
    assert (table.hand("Ada"), table.view()["minimum"]) == ("12 90", 1)
    table.turn("Bo", "20>0")
    table.turn("Cy", "30>0")
    table.turn("Ada", "12>1")
    assert table.on_turn == "Cy"


def test_the_last_card_wins_without_ending_the_turn():
    table = TheGame("Ada: 10 | Bo: 20", deck="")
    table.turn("Ada", "10>0")
    table.play("Bo", "20>0")
    assert [(game.outcome, game.record.cards_left) for game in table.finished] == [("won", 0)]


@pytest.mark.parametrize(("deck", "left"), [("2 3 4", 5), ("", 2)])
def test_a_player_with_no_legal_card_loses_the_game_with_or_without_a_deck(deck, left):
    table = TheGame("Ada: 97 98 | Bo: 50 51", piles="90 91 10 11", deck=deck)
    table.turn("Ada", "97>0 98>0")
    assert (table.game.outcome, table.game.ending) == ("lost", "stuck")
    assert table.view()["cards_left"] == left


def test_a_turn_that_no_order_could_save_is_lost_after_playing_what_one_can():
    table = TheGame("Ada: 50 99 | Bo: 60", piles="90 89 10 11", deck="2")
    table.play("Ada", "99>0")
    assert (table.game.outcome, table.view()["cards_left"]) == ("lost", 3)


def test_a_player_stuck_by_their_own_order_may_take_back_or_concede():
    table = TheGame("Ada: 85 86 | Bo: 60", piles="84 99 10 11")
    assert table.refusal("Ada", "concede") == "not_stuck"
    table.play("Ada", "86>0")
    assert table.view("Ada")["can"] == ["mark", "take_back", "concede"]
    assert table.refusal("Bo", "concede") == "not_your_turn"
    table.do("Ada", "concede")
    assert (table.game.outcome, table.view()["cards_left"]) == ("lost", 10)


def test_taking_back_goes_last_first_restores_marks_and_is_logged():
    table = TheGame("Ada: 10 11 | Bo: 20 21")
    table.do("Bo", "mark", pile=0, kind="mine")
    table.do("Bo", "mark", pile=3, kind="small")
    marks = set(table.game.marks)
    table.play("Ada", "10>0 11>1")
    assert [mark.pile for mark in table.game.marks] == [3]
    table.do("Ada", "take_back")
    assert (table.hand("Ada"), table.game.piles) == ("11", (10, 1, 100, 100))
    table.do("Bo", "mark", pile=0, kind="small")
    table.do("Ada", "take_back")
    assert (set(table.game.marks), table.game.log[-1].type) == (marks, "take_back")
    assert table.refusal("Ada", "take_back") == "nothing_played"


def test_a_player_has_one_mark_a_pile_and_can_lift_it():
    table = TheGame("Ada: 10 | Bo: 20")
    table.do("Bo", "mark", pile=1, kind="mine")
    table.do("Bo Ada", "mark", pile=1, kind="small")
    table.do("Ada", "mark", pile=1, kind=None)
    assert list(table.view()["marks"]) == [{"pile": 1, "by": table.id("Bo"), "kind": "small"}]


@pytest.mark.parametrize("text", ["I hold 10", "who has 20?", "91!", "２０", "٢٠"])
def test_chat_that_names_a_card_still_to_come_is_held_back_or_refused(text):
    standard = TheGame("Ada: 10 | Bo: 20")
    assert standard.refusal("Ada", "chat", text=text) == "confirm"
    assert standard.refusal("Ada", "chat", text=text, confirm=True) is None
    strict = TheGame("Ada: 10 | Bo: 20", twists="publishers-rules")
    assert strict.refusal("Ada", "chat", text=text, confirm=True) == "no_numbers"


def test_chat_may_name_a_played_card_or_a_number_that_is_no_card():
    table = TheGame("Ada: 10 11 | Bo: 20", twists="publishers-rules")
    table.play("Ada", "10>0")
    assert table.refusal("Bo", "chat", text="Nice 10, from 1 to 100 in 2020") is None


@pytest.mark.parametrize(("card", "burns"), [(11, 0), (22, 1), (55, 1), (77, 1), (88, 0), (23, 0)])
def test_only_the_doubles_from_22_to_77_burn_and_only_on_fire(card, burns):
    for twists, expected in ((FIRE, [0] * burns), ("", [])):
        table = TheGame(f"Ada: {card} 5 | Bo: 20", twists=twists)
        table.play("Ada", f"{card}>0")
        assert table.view()["burning"] == expected


def fire_left_for_bo():
    table = TheGame("Ada: 10 22 | Bo: 30 31 33 | Cy: 40 41", twists=FIRE)
    table.turn("Ada", "10>1 22>0")
    return table


def test_a_fire_left_to_the_end_of_the_next_turn_loses_after_asking():
    table = fire_left_for_bo()
    table.play("Bo", "30>1 31>1")
    assert table.refusal("Bo", "end_turn") == "confirm"
    table.do("Bo", "end_turn", confirm=True)
    assert (table.game.outcome, table.game.ending) == ("lost", "fire")


def test_covering_a_fire_puts_it_out_and_taking_back_relights_it():
    table = fire_left_for_bo()
    table.play("Bo", "30>0")
    assert table.view()["due"] == []
    table.do("Bo", "take_back")
    assert table.view()["due"] == [0]


def test_fire_on_fire_starts_a_new_deadline():
    table = fire_left_for_bo()
    table.turn("Bo", "30>1 33>0")
    assert (table.game.outcome, table.on_turn, table.view()["due"]) == (None, "Cy", [0])


def test_a_player_may_cover_their_own_fire():
    table = TheGame("Ada: 22 23 | Bo: 30 31", twists=FIRE)
    table.turn("Ada", "22>0 23>0")
    assert table.view()["burning"] == []


def test_alone_a_fire_is_due_on_ones_own_next_turn():
    table = TheGame("Ada: 10 22", twists=f"{FIRE} publishers-rules")
    table.turn("Ada", "10>1 22>0")
    table.play("Ada", "91>1 92>1")
    assert table.refusal("Ada", "end_turn") == "confirm"


def test_a_skipped_player_does_not_use_up_a_fire_and_the_last_card_wins_through_it():
    table = TheGame("Ada: 22 | Bo: | Cy: 5", deck="", twists=FIRE)
    table.turn("Ada", "22>0")
    assert (table.on_turn, table.view()["due"]) == ("Cy", [0])
    table.play("Cy", "5>1")
    assert table.game.outcome == "won"


def test_a_leavers_turn_never_loses_to_fire():
    table = fire_left_for_bo()
    table.play("Bo", "30>1")
    table.do("Bo", "leave")
    assert (table.game.outcome, table.on_turn, table.view()["due"]) == (None, "Cy", [0])


def test_a_leavers_turn_ends_and_their_hand_is_shuffled_into_the_deck():
    table = TheGame("Ada: 10 11 12 | Bo: 20 21")
    table.play("Ada", "10>0")
    table.do("Ada", "leave")
    assert (table.on_turn, table.game.piles[0], table.view()["played"]) == ("Bo", 10, 0)
    assert sorted(table.game.deck) == [11, 12, *range(91, 99)]
    assert list(table.game.deck[:7]) != list(range(92, 99))


def test_with_no_deck_a_leavers_hand_is_dealt_round_the_others():
    table = TheGame("Ada: 10 | Bo: 20 21 22 | Cy:", deck="")
    table.do("Bo", "leave")
    assert (table.view()["hand_sizes"], table.on_turn) == ([2, 2], "Ada")


def test_hand_size_and_minimum_stay_as_dealt_and_the_last_player_may_finish_alone():
    table = TheGame("Ada: 10 11 | Bo: 20 | Cy: 30 | Di: 40")
    table.do("Bo Cy Di", "leave")
    table.turn("Ada", "10>0")
    assert (table.on_turn, table.view()["hand_sizes"]) == ("Ada", [2])
    table.do("Ada", "leave")
    (game,) = table.finished
    assert game.outcome == "abandoned"
    assert [each.hand_to for each in game.record.departures] == ["deck"] * 3 + ["nobody"]


def test_when_the_starter_leaves_before_the_first_card_the_rest_choose_again():
    table = TheGame("Ada: 10 | Bo: 20 | Cy: 30")
    table.do("Ada", "leave")
    assert table.game.turn is None


def test_a_substitute_takes_the_hand_and_the_seat():
    table = TheGame("Ada: 10 11 | Bo: 20 21 | Cy: 30")
    table.join("Di")
    table.do("Ada", "go_on", member="Bo", substitute="Di")
    table.turn("Ada", "10>0 11>0")
    assert (table.on_turn, table.hand("Di"), table.hand("Bo")) == ("Di", "20 21", "")


def test_history_gets_every_turn_with_the_hand_that_it_began_with():
    table = TheGame("Ada: 10 11 12 | Bo: 20 21")
    table.turn("Ada", "11>0 12>2")
    table.play("Bo", "20>0")
    table.do("Ada", "abandon")
    assert [(turn.hand, turn.plays) for turn in table.finished[0].record.turns] == [
        ([10, 11, 12], [(11, 0), (12, 2)]),
        ([20, 21], [(20, 0)]),
    ]


def test_a_move_from_a_past_turn_is_stale_but_one_from_this_turn_is_not():
    table = TheGame("Ada: 10 11 12", twists="publishers-rules")
    seen = table.room.seq
    table.do("Ada", "play", card=10, pile=0, seen=seen)
    table.do("Ada", "play", card=11, pile=0, seen=seen)
    table.do("Ada", "end_turn", seen=seen)
    with refused("stale"):
        table.do("Ada", "play", card=12, pile=0, seen=seen)


def test_taking_back_does_not_restore_a_leavers_mark():
    table = TheGame("Ada: 10 11 | Bo: 20 | Cy: 30")
    table.do("Bo Cy", "mark", pile=0, kind="mine")
    table.play("Ada", "10>0")
    table.do("Bo", "leave")
    table.do("Ada", "take_back")
    assert table.names(mark.by for mark in table.game.marks) == "Cy"


def test_a_leavers_turn_ends_even_when_a_substitute_takes_over():
    table = TheGame("Ada: 10 11 | Bo: 20 21")
    table.join("Cy")
    table.play("Ada", "10>0")
    table.do("Ada", "go_on", member="Ada", substitute="Cy")
    assert (table.on_turn, table.hand("Cy")) == ("Bo", "11 91")
