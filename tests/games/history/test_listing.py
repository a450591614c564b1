from datetime import UTC, datetime

import pytest
from msgspec.structs import replace

from games.history.models import Game
from games.history.recording import record_games
from tests.games.history.evenings import TWO_EACH, Evening, listed, text_of


@pytest.fixture
def games(ada, bo):
    first = Evening(ada.player, bo.player)
    first.send("m1", "configure", name="Friday club")
    second = Evening(ada.player, bo.player, twists=[TWO_EACH], key=2, code="GHJK")
    second.now = datetime(2026, 3, 16, 2, tzinfo=UTC).timestamp()
    third = Evening(ada.player, bo.player, kind="the-game", key=3, code="LMNP")
    third.now = datetime(2026, 3, 20, tzinfo=UTC).timestamp()
    third.deal_the_game()
    third.send("m1", "abandon")
    return {"a": first.ito(), "b": first.ito("lost"), "c": second.ito(), "d": third.last_game}


@pytest.mark.parametrize(
    ("query", "wanted"),
    [
        ("", "dcba"),
        ("game=ito", "cba"),
        ("game=the-game", "d"),
        ("room=bcdf", "ba"),
        ("room=ZZZZ", ""),
        ("twist=two-each", "c"),
        ("twist=two-each&game=the-game", ""),
        ("result=abandoned", "d"),
        ("result=won&room=BCDF", "a"),
        ("since=2026-03-16", "dc"),
        ("since=2026-03-14&until=2026-03-14", "ba"),
        ("until=2026-03-15", "ba"),
        ("until=2026-03-15&zone=America/Chicago", "cba"),
    ],
)
def test_filters_narrow_the_page_and_the_api_alike(ada, games, query, wanted):
    assert listed(ada.client.get(f"/history/?{query}")) == [games[each].pk for each in wanted]
    urls = [game["url"] for game in ada.client.get(f"/api/history?{query}").json()["games"]]
    assert urls == [games[each].get_absolute_url() for each in wanted]


def test_the_api_gives_each_game_with_its_outcome_and_players(ada, games):
    answer = ada.client.get("/api/history?room=BCDF").json()
    newest = answer["games"][0]
    assert answer["next"] is None
    assert (newest["game"], newest["outcome"], newest["score"]) == ("ito", "lost", 1)
    assert (newest["room"], newest["room_name"], newest["number"]) == ("BCDF", "Friday club", 2)
    assert [player["name"] for player in newest["players"]] == ["Ada", "Bo"]


def test_a_stranger_has_an_empty_history(client, games):
    assert client.get("/api/history").json() == {"games": [], "next": None}
    assert "No finished games yet" in text_of(client.get("/history/"))
    assert "Friday" not in client.get("/history/?room=BCDF").text


def test_pages_miss_and_repeat_nothing_even_when_games_end_together(ada, bo):
    evening = Evening(ada.player, bo.player)
    evening.ito()
    (game,) = evening.finished
    deals = (replace(game.deal, number=number) for number in range(2, 46))
    record_games([(1, "BCDF", replace(game, deal=deal)) for deal in deals])
    newest_first = list(Game.objects.order_by("-pk"))

    urls, address = [], "/api/history?result=won"
    while address:
        assert "result=won" in address
        answer = ada.client.get(address).json()
        urls += [each["url"] for each in answer["games"]]
        address = answer["next"]
    assert urls == [each.get_absolute_url() for each in newest_first]

    ids = [each.pk for each in newest_first]
    last = ada.client.get(f"/history/?before={ids[39]}")
    assert listed(last) == ids[40:]
    assert f'href="?after={ids[40]}"' in last.text
    assert "Older games" not in last.text
    assert listed(ada.client.get(f"/history/?after={ids[40]}")) == ids[20:40]
    assert "Newer games" not in ada.client.get(f"/history/?after={ids[20]}").text


@pytest.mark.parametrize(
    "query",
    [
        "since=soon",
        "since=0001-01-01&zone=Asia/Tokyo",
        "until=9999-12-31",
        "since=2026-03-02&until=2026-03-01",
        "room=%00",
        "game=" + "x" * 500,
        "result=drawn",
        "before=" + "9" * 30,
        "after=-1",
        "zone=Nowhere",
        "zone=America",
        "zone=/UTC",
    ],
)
def test_a_bad_filter_is_explained(ada, query):
    page, api = ada.client.get(f"/history/?{query}"), ada.client.get(f"/api/history?{query}")
    assert page.status_code == api.status_code == 400
    assert "There is a problem" in text_of(page)
    assert api.json()["code"] == "malformed"
