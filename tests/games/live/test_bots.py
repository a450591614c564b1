"""Bots in a live room."""

from msgspec.structs import replace

from games.live import snapshot
from games.rules.the_game import deal_from
from tests.games.live.tables import a_move, go_offline, rig, seen_by, under_way
from tests.support.players import finish_the_game, gather
from tests.support.server import serve_with


def with_bot(server, names=("Ada",), twists=()):
    """A dealt game with a bot in the last seat."""
    people = gather(server, "the-game", twists, names=names, sockets=True)
    bot = people[0].do("add_bot")["members"][-1]["id"]
    people[0].do("start")
    return people, bot


def take_turn(person):
    while (view := person.do(**a_move(person)))["game"]["turn"] == person.id:
        pass
    return view


def stored_game(person):
    return snapshot.by_code(person.code).room.game


def test_only_the_host_adds_a_bot_and_only_in_the_lobby_of_the_game(site):
    ada, bo = gather(site)
    assert ada.send("add_bot")["code"] == "no_bots"
    ada.do("setup", game="the-game")
    assert bo.send("add_bot")["code"] == "not_host"
    added = ada.do("add_bot")["members"][-1]
    assert (added["bot"], added["online"]) == (True, True)
    ada.do("start")
    assert ada.send("add_bot")["code"] == "game_running"


def test_a_bot_goes_on_after_a_restart_but_rests_until_a_person_is_there(start_server):
    server = start_server(COOPRULES_BOT_PACE=60)
    (ada,), bot = with_bot(server)
    ada.do("go_first")
    assert take_turn(ada)["game"]["turn"] == bot
    server.kill()
    server.env["COOPRULES_BOT_PACE"] = "0"
    server.start()

    # A shared screen alone is nobody. Meanwhile another room's bot has time for whole turns.
    screen = ada.new_socket("?screen=1")
    screen.view()
    (other,), _ = with_bot(server, ["Zed"])
    other.do("go_first")
    take_turn(other)
    other.socket.view(lambda view: view["game"]["turn"] == other.id)
    assert (stored_game(ada).turn, stored_game(ada).laid) == (bot, ())

    ada.connect().socket.view(lambda view: view["game"]["turn"] == ada.id)
    assert [turn.by for turn in stored_game(ada).turns] == [ada.id, bot]


def test_a_bot_stops_when_the_last_person_goes_offline(start_server):
    server = start_server(
        serve_with("games.live.pulse", CHECK_SECONDS=0.1), COOPRULES_BOT_PACE=0.05
    )
    (ada,), _ = with_bot(server)
    ada.do("abandon")
    ada.do("add_bot")
    ada.do("start")
    ada.do("go_on", member=ada.id)
    ada.socket.view(lambda view: view["game"]["cards_left"] < 98)
    go_offline(ada)
    left = stored_game(ada).cards_left

    (other,), _ = with_bot(server, ["Zed"])
    other.do("go_on", member=other.id)
    other.socket.view(lambda view: view["game"]["cards_left"] < 90)
    assert stored_game(ada).cards_left >= left - 1  # It may have had one card in the air.
    assert not stored_game(ada).outcome


def test_a_bot_takes_over_a_leavers_hand_and_the_game_is_finished(site):
    ada, bo = under_way(site, "the-game", ("Ada", "Bo"))
    held = seen_by(bo)["game"]["hand"]
    bot = ada.do("kick", member=bo.id, substitute="bot")["game"]["players"][1]
    assert list(stored_game(ada).hands[bot]) == held
    assert finish_the_game([ada])["outcome"] in ("won", "lost")


def test_a_bot_marks_a_pile_that_it_can_step_back(site):
    (ada,), bot = with_bot(site, twists=["publishers-rules"])
    hands = [40, 50, 51, 52, 53, 54, 55, 30, 60, 61, 62, 63, 64, 65]
    shuffle = bytes(hands + sorted({*range(2, 100)} - {*hands}))
    rig(ada, lambda room, _: dealt_from(room, shuffle))
    ada.do("go_first")
    ada.do("play", card=40, pile=0)
    mark = {"pile": 0, "by": bot, "kind": "mine"}
    assert ada.socket.view(lambda view: mark in view["game"]["marks"])["game"]["turn"] == ada.id


def dealt_from(room, shuffle):
    return replace(room, game=deal_from(room.game.options, room.game.players, shuffle))
