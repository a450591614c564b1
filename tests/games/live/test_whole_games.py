import sys

import pytest

from tests.support.players import Person, finish_ito, finish_the_game, gather


@pytest.mark.parametrize("sockets", [True, False], ids=["socket", "http"])
def test_a_room_plays_both_games_without_anyone_joining_again(site, sockets):
    people = ada, bo, _ = gather(site, names=("Ada", "Bo", "Cy"), sockets=sockets)
    ada.do("start")
    assert finish_ito(people)["outcome"] == "won"
    ada.do("setup", game="the-game", twists=["expert"])
    assert len(ada.do("start")["game"]["hand"]) == 6
    outcome = finish_the_game(people)["outcome"]

    games = bo.http.get("/api/history").json()["games"]
    assert [(g["game"], g["outcome"]) for g in games] == [("the-game", outcome), ("ito", "won")]


def test_a_whole_game_over_daphne(start_server):
    daphne = (sys.executable, "-m", "daphne", "-p", "{port}", "cooprules.asgi:application")
    people = ada, bo = gather(start_server(daphne), "the-game", sockets=True)
    ada.do("start")
    outcome = finish_the_game(people)["outcome"]
    assert bo.socket.view(lambda view: view["game"] and view["game"]["outcome"] == outcome)
    assert "<title>" in ada.http.get("/games/ito/").text


def test_a_bot_lets_a_person_go_first_and_plays_to_the_end(site):
    (ada,) = gather(site, "the-game", ["expert"], names=["Ada"], sockets=True)
    ada.do("add_bot")
    assert ada.do("start")["game"]["turn"] is None
    game = finish_the_game([ada])
    assert game["outcome"] in ("won", "lost")
    assert game["cards_left"] < 92


def test_a_newcomer_is_in_the_next_deal_from_the_first_view_that_shows_them(site):
    (ada,) = gather(site, names=["Ada"], sockets=True)
    bo = Person(site, "Bo").join(ada.code)
    first = ada.socket.view(lambda view: len(view["members"]) == 2)
    assert first["lobby"]["players"] == [ada.id, bo.id]
