import pytest
from msgspec.structs import replace

from content.phrases.models import Phrase
from games import bots
from games.history import facts
from games.history.charts import pile_chart
from games.history.replay import START, laid
from games.rules.moment import Presence
from games.rules.room import commands
from tests.games.history.evenings import OBJECTS, REVERSE, SECOND, TWO_EACH, Evening, text_of


def recap(visitor, game):
    response = visitor.client.get(game.get_absolute_url())
    assert response.status_code == 200
    return text_of(response)


def test_an_ito_recap_has_both_categories_every_wording_and_both_orders(ada, bo):
    evening = Evening(ada.player, bo.player, twists=[SECOND, REVERSE])
    evening.send("m1", "start")
    evening.choose()
    for words in ("A crumb", "A crust", "<b>Toast</b>"):
        evening.send("m1", "clue", card="A", text=words)
    evening.lay_row()
    evening.agree()
    evening.choose()
    evening.send("m1", "clue", card="A", text="A seagull")
    evening.lay_row(rising=False)
    evening.agree()
    names = {"m1": "Ada", "m2": "Bo"}
    low, high = sorted((card.number, names[card.owner]) for card in evening.room.game.cards)

    page = recap(ada, evening.last_game)

    assert "Lost, 1 card out of place" in page
    assert "Things in a picnic basket From “Gone at once” (1) to “Left till last” (100)" in page
    assert "<b>Toast</b> Before that: A crumb → A crust Pets for a lighthouse A seagull" in page
    assert "Agreed row {} {} {} {} Out of place".format(*high, *low) in page
    assert "True order {} {} {} {}".format(*low, *high) in page
    assert f"As agreed under the first category {low[0]} {high[0]}" in page


def test_twists_keep_the_words_and_labels_that_they_had(ada, bo):
    evening = Evening(ada.player, bo.player, twists=[TWO_EACH, OBJECTS])
    before = evening.ito()
    evening.room = evening.room.with_setup(twists=(replace(TWO_EACH, name="Pair", origin="house"),))
    after = evening.ito()
    assert "Two each Published, adapted At a fixed level Two numbers." in recap(ada, before)
    assert "From “Awkward to carry in one hand” (1)" in recap(ada, before)
    assert "Pair House suggestion" in recap(ada, after)


def test_an_ito_recap_says_who_left_and_who_was_agreed_for(ada, bo, cy):
    evening = Evening(ada.player, bo.player, cy.player)
    evening.send("m1", "start")
    evening.choose()
    evening.send("m3", "leave")
    evening.lay_row()
    evening.presence = Presence(away=frozenset({"m2"}))
    evening.send("m1", "agree", row_version=evening.room.game.row_version, member="m2")
    evening.agree("m1")
    page = recap(cy, evening.last_game)
    assert "Cyril left, and their cards were taken out. Ada agreed for Bo, who was offline." in page


def test_a_game_exposed_before_any_category_is_told_as_abandoned(ada, bo):
    evening = Evening(ada.player, bo.player)
    evening.send("m1", "start")
    evening.send("m2", "exposed")
    page = recap(ada, evening.last_game)
    assert "Bo said that a number was exposed" in page
    assert "No category was chosen" in page
    assert "counts neither as a win nor as a loss" in page


@pytest.mark.parametrize("words", ["Warm scones", "picnic basket", "Cyril"])
def test_hidden_words_leave_every_page_and_export_at_once(ada, cy, words):
    game = Evening(ada.player, cy.player).ito(clues=["A crumb", "Warm scones"])
    addresses = [game.get_absolute_url(), "/history/", "/api/history", "/history/export.csv"]

    def everything():
        return "".join(ada.client.get(each).getvalue().decode() for each in addresses)

    assert words in everything()
    Phrase.objects.filter(text__contains=words).hide()
    assert words not in everything()


def test_a_replay_follows_the_game_and_names_substitutes_bots_and_hints(ada, bo):
    evening = Evening(ada.player, bo.player, kind="the-game")
    evening.send("m1", "configure", hints=True)
    evening.deal_the_game()
    evening.room = commands.use_hint(evening.room, "m1")
    evening.play_turns(3)
    evening.send("m1", "kick", member="m2", substitute="bot")
    evening.play_turns()
    game, ended = evening.last_game, evening.room.game

    response = bo.client.get(game.get_absolute_url())

    replay = response.context["replay"]
    assert (game.size, game.bots, game.score) == (2, True, ended.cards_left)
    assert tuple(replay.turns[-1].piles) == ended.piles
    assert replay.turns[-1].played == 98 - ended.cards_left
    assert replay.turns[2].events == ["Bo left, and Abacus (bot) took over their hand."]
    assert "1 hint was used." in text_of(response)


def test_a_game_abandoned_before_its_first_card_has_a_page(ada, bo):
    evening = Evening(ada.player, bo.player, kind="the-game")
    evening.send("m1", "start")
    evening.send("m1", "abandon")
    page = recap(ada, evening.last_game)
    assert "78 cards in the deck" in page
    assert "A second look" not in page


def test_the_chart_marks_backward_steps_and_big_jumps():
    plays, piles = laid(START, [(21, 0), (11, 0), (81, 2), (91, 2)])
    chart = pile_chart(plays)
    assert piles == [11, 1, 91, 100]
    assert chart.paths[:2] == ["M0 99H0L1 79H1L2 89H4", "M0 99H4"]
    assert [(mark.x, mark.y, mark.play.backward) for mark in chart.marks] == [
        ("25.00%", "79.00%", False),
        ("50.00%", "89.00%", True),
        ("100.00%", "9.00%", True),
    ]


def test_the_review_is_worked_out_once_on_request_and_names_nobody(ada, cy, monkeypatch):
    evening = Evening(ada.player, cy.player, kind="the-game")
    game = evening.the_game(careless=True)
    assert game.stored_review == ""
    expected = bots.review(evening.finished[0].record)

    first = ada.client.get(game.get_absolute_url())
    monkeypatch.delattr(bots, "review")
    second = cy.client.get(game.get_absolute_url())

    review = first.context["review"]
    assert review == second.context["review"]
    assert review.bots_cards_left == expected.bots_cards_left
    assert review.lessons[0].turn == 1
    better = [(play.card, play.pile) for play in review.lessons[0].better]
    assert better == list(expected.costly_turns[0].better.plays)
    section = text_of(first).partition("A second look")[2].partition("All ")[0]
    assert review.lessons[0].reason in section
    assert "Ada" not in section


def test_a_game_from_rules_that_no_longer_exist_still_replays(ada, bo):
    game = Evening(ada.player, bo.player, kind="the-game").the_game()
    record = facts.unpack(game.stored_record, dict)
    record["options"]["retired_option"] = True
    game.stored_record = facts.pack(record)
    game.save()
    page = recap(ada, game)
    assert f"All {len(record['turns'])} turns" in page
    assert "A second look" not in page
