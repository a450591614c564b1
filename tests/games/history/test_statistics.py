import pytest
from msgspec.structs import replace

from tests.games.history.evenings import TWO_EACH, Evening, text_of


def statistics(visitor, query=""):
    return text_of(visitor.client.get(f"/history/statistics/?{query}"))


def test_an_abandoned_game_counts_neither_way_and_breaks_no_streak(ada, bo):
    evening = Evening(ada.player, bo.player)
    for outcome in ("won", "abandoned", "won", "lost", "won", "abandoned"):
        evening.ito(outcome)
    response = ada.client.get("/history/statistics/")
    page = text_of(response)
    assert "Won 3 Lost 1 Win rate 75% Streak now 1 Longest streak 2" in page
    assert "2 abandoned games count neither way" in page
    assert 'aria-label="Oldest first: 0, 0, 1, 0"' in response.text


def test_results_are_split_by_rule_set_table_size_and_room(ada, bo, cy):
    pair = Evening(ada.player, bo.player, twists=[TWO_EACH])
    pair.ito()
    pair.room = pair.room.with_setup(twists=(replace(TWO_EACH, summary="Reworded."),))
    pair.ito("lost")
    Evening(ada.player, bo.player, cy.player, key=2, code="GHJK").ito("lost")

    everywhere, in_room = statistics(ada), statistics(ada, "room=GHJK")

    assert "2 players 1 won of 2 3 players 0 won of 1" in everywhere
    assert "Two each2 players 1 1 0 0.5 No twists3 players 0 1 1 1.0" in everywhere
    assert "Won 0 Lost 1" in in_room
    assert "Two each" not in in_room
    assert "Cyril" not in everywhere + in_room


def test_games_with_bots_are_kept_apart(ada, bo):
    evening = Evening(ada.player, bo.player, kind="the-game")
    scores = [evening.the_game(careless=True).score, evening.the_game().score]
    evening.send("m1", "setup", game="the-game")
    evening.send("m1", "add_bot")
    evening.deal_the_game()
    evening.send("m1", "abandon")

    people, with_bots = statistics(ada, "game=the-game"), statistics(ada, "game=the-game&bots=True")

    assert f"Won {scores.count(0)} Lost {2 - scores.count(0)}" in people
    assert f"Fewest cards left {min(scores)}" in people
    assert "abandoned" not in people
    assert "Won 0 Lost 0 Win rate –" in with_bots
    assert "1 abandoned game" in with_bots


@pytest.mark.parametrize(("query", "status"), [("page=x", 400), ("room=%00", 400), ("page=9", 200)])
def test_a_strange_query_breaks_nothing(ada, bo, query, status):
    Evening(ada.player, bo.player).ito()
    assert ada.client.get(f"/history/statistics/?{query}").status_code == status
