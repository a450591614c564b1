"""What happens to seats, hands and sockets on a real server when an identity changes."""

import pytest

from cooprules.accounts.models import Player, User
from cooprules.accounts.suspension import reinstate, suspend
from games.history.models import Game, Seat
from tests.cooprules.accounts.at_table import Browser, second_device, sign_in, sign_up
from tests.cooprules.accounts.endings import DELETIONS, ENDINGS, change_password, sign_out
from tests.cooprules.accounts.test_erasure import tables_holding
from tests.support.players import Person, finish_ito, finish_the_game, gather

GAMES = ["ito", "the-game"]
FINISH = {"ito": finish_ito, "the-game": finish_the_game}


def secrets(game):
    if game["kind"] == "ito":
        return {card["number"] for card in game["cards"] if card["number"] and not game["outcome"]}
    return set(game["hand"])


def deal(people):
    people[0].do("start")
    if people[0].game.get("phase") == "choosing":
        for person in people:
            person.do("choose", offer=0)
    assert all(secrets(person.game) for person in people)


@pytest.mark.parametrize("ending", ENDINGS)
def test_each_ending_closes_that_identitys_sockets_and_no_others(site, ending):
    bo, ada = gather(site, "the-game", names=("Bo", "Ada"))
    sign_up(ada).connect()
    bo.connect().do("start")
    stolen = Person(site, "Ada")
    stolen.code, stolen.http.cookies = ada.code, dict(ada.http.cookies)
    ending(User.objects.get(), Browser(ada))
    assert ada.socket.closing()[0] == 4403
    assert stolen.new_socket().closing()[0] == 4403
    assert stolen.http.get(f"/api/rooms/{ada.code}").status_code == 403
    assert stolen.send("chat", text="Still here")["type"] == "refused"
    bo.do("chat", text="Carrying on")


def test_another_device_outlasts_a_sign_out_but_not_a_new_password(site):
    laptop = sign_up(Person(site, "Ada").open()).connect()
    phone = second_device(laptop).connect()
    sign_out(None, Browser(laptop))
    assert laptop.socket.closing() == (4403, "signed_out")
    phone.do("chat", text="Still here")
    change_password(None, Browser(sign_in(laptop)))
    assert phone.socket.closing() == (4403, "signed_out")
    assert laptop.view()["you"] == phone.id


def test_a_suspended_guest_is_shut_out_and_gets_the_same_hand_back(site):
    ada, bo = gather(site, "the-game", sockets=True)
    ada.do("start")
    hand = bo.game["hand"]
    player = Player.objects.get(name="Bo")
    suspend(player)
    assert bo.socket.closing()[0] == 4403
    refusal = bo.post("/api/rooms", {"name": "Bo", "game": "ito"})
    assert (refusal.status_code, refusal.json()["code"]) == (403, "suspended")
    reinstate(player)
    assert bo.connect().game["hand"] == hand


@pytest.mark.parametrize("kind", GAMES)
@pytest.mark.parametrize("has_account", [False, True])
def test_signing_up_or_in_mid_game_keeps_the_seat_the_room_and_the_history(site, kind, has_account):
    if has_account:
        sign_up(Person(site, "Ada"))
    people = ada, _ = gather(site, kind)
    deal(people)
    FINISH[kind](people)
    deal(people)
    hand = secrets(ada.game)
    (sign_in if has_account else sign_up)(ada).connect()
    view = ada.view()
    assert view["you"] == view["host"] == view["owner"] == ada.id
    assert secrets(view["game"]) == secrets(second_device(ada).game) == hand
    FINISH[kind](people)
    assert Seat.objects.filter(player__user__username="ada").count() == 2


@pytest.mark.parametrize("kind", GAMES)
def test_an_account_already_in_the_game_never_holds_two_hands(site, kind):
    people = ada, twin, *others = gather(site, kind, names=("Ada", "Twin", "Bo", "Cy"))
    sign_up(ada).connect()
    deal(people)
    own, other = secrets(ada.game), secrets(twin.game)
    sign_in(twin)
    view = twin.view()
    assert view["you"] == ada.id
    assert len(view["members"]) == 3
    ada.socket.view(lambda view: len(view["members"]) == 3)
    for frame in [view, *ada.socket.frames]:
        assert not frame["game"] or secrets(frame["game"]) in (own, set())
    assert not secrets(view["game"]) & other
    FINISH[kind]([ada, *others])
    assert Seat.objects.filter(player__user__username="ada").count() == 1


@pytest.mark.parametrize("kind", GAMES)
def test_an_account_that_left_the_game_cannot_come_back_into_another_hand(site, kind):
    people = ada, twin, *_ = gather(site, kind, names=("Ada", "Twin", "Bo", "Cy"))
    deal(people)
    sign_up(ada).do("leave")
    assert secrets(sign_in(twin).game) == set()


def test_a_watching_account_takes_over_the_hand_that_it_held_as_a_guest(site):
    people = twin, _ = gather(site, "the-game", names=("Twin", "Bo"))
    deal(people)
    hand = twin.game["hand"]
    watcher = sign_up(Person(site, "Ada").join(twin.code))
    sign_in(twin)
    assert twin.game["hand"] == watcher.game["hand"] == hand
    assert len(watcher.view()["members"]) == 2


@pytest.mark.parametrize("deletion", DELETIONS)
def test_deletion_erases_name_and_words_and_leaves_the_others_history_whole(site, deletion):
    people = gone, bo, _ = gather(site, names=("Zephyrine", "Bo", "Cy"))
    sign_up(gone, "zephyrine")
    gone.do("configure", name="Chez Zephyrine")
    gone.do("chat", text="Zephyrine says hello")
    deal(people)
    finish_ito(people)
    deal(people)
    recap = Game.objects.get()
    assert "Something from Zephyrine" in bo.http.get(recap.get_absolute_url()).text
    bo.connect()

    deletion(User.objects.get(), Browser(gone))
    view = bo.socket.view(lambda view: "Zephyrine" not in str(view))
    assert view["owner"] == bo.id
    assert tables_holding("zephyrine") == []
    page = bo.http.get(recap.get_absolute_url()).text
    assert "Zephyrine" not in page
    assert "Something from Bo" in page
    assert "Something from Cy" in page
    assert Game.objects.values().get(pk=recap.pk)["stored_record"] == recap.stored_record
    finish_ito(people[1:])
