"""Lists and moderation as a room meets them, on a real server."""

import html
import re

import pytest

from content.categories.models import Category
from content.moderation.models import Action
from cooprules.accounts.models import Player
from tests.content.categories.making import account, add_category, browsing_as, make_list, moderator
from tests.content.moderation.queueing import QUEUE, WORDS, as_read, newest
from tests.support.players import Person, finish_ito, gather


def signed_in(server, who):
    person = Person(server, str(who))
    session = browsing_as(who).cookies["sessionid"].value
    person.http.cookies.set("sessionid", session, domain="127.0.0.1")
    return person


def decide(mod, decision):
    form = {"entries": as_read(newest()), "decision": decision}
    assert mod.post(QUEUE, data=form).status_code == 302


def pick(host, *lists, **filters):
    host.do("configure", filters={"lists": [each.pk for each in lists], **filters})


def lobby(person):
    return person.http.get(f"/api/rooms/{person.code}/categories").json()


def offered(view):
    return [offer["subject"] for offer in view["game"]["offers"]]


def history(person):
    [game, *_] = person.http.get("/api/history").json()["games"]
    return person.http.get(game["url"]).text


def test_nothing_repeats_across_rematches_and_a_restart_until_the_list_is_used_up(start_server):
    server, subjects = start_server(), [f"Subject {letter}" for letter in "ABCDEFGH"]
    people = ada, _ = gather(server)
    pick(ada, make_list(*subjects))
    offers = []
    for game in range(5):
        if game == 2:
            server.kill()
            server.start()
        offers.append(sorted(offered(ada.do("start"))))
        finish_ito(people)
    assert sorted(subject for pair in offers[:4] for subject in pair) == subjects
    assert offers[4] == offers[0]


def test_a_room_s_games_are_counted_for_each_category(site):
    public = make_list("A", "B", "C", "D")
    people = ada, _ = gather(site)
    pick(ada, public)
    first = offered(ada.do("start"))
    chosen, passed_over = offered(ada.do("redraw"))
    finish_ito(people)
    counts = public.categories.values_list("subject", "offered", "chosen", "redrawn", "won")
    assert {row[0]: row[1:] for row in counts} == {
        **dict.fromkeys(first, (1, 0, 1, 0)),
        chosen: (1, 1, 0, 1),
        passed_over: (1, 0, 0, 0),
    }


def test_a_classroom_is_told_why_too_few_are_left_and_is_never_dealt_the_rest(site):
    mixed = make_list("Grown-up", "Grown-up too", audience="adult")
    add_category(mixed, "Gentle")
    ada, _ = gather(site)
    assert (
        lobby(ada)["matching"]
        == Category.objects.filter(kind="spoken", audience="all-ages").count()
    )
    pick(ada, mixed)
    assert "adults only" in lobby(ada)["problem"]
    assert "Grown-up" not in str(ada.send("start"))


def test_a_private_list_is_drawn_in_its_owner_s_room_and_in_no_other(site):
    ada = account()
    own = make_list("Our joke", "Our other joke", owner=ada, name="Ours")
    host = signed_in(site, ada).open()
    stranger = Person(site, "Bo").join(host.code)
    assert "Ours" in str(lobby(host))
    assert "Ours" not in str(lobby(stranger))
    pick(host, own)
    assert sorted(offered(host.do("start"))) == ["Our joke", "Our other joke"]

    other, _ = gather(site)
    pick(other, own)
    assert "Our" not in str([lobby(other), other.send("start")])


def test_a_game_and_its_history_keep_words_that_are_edited_or_withdrawn_meanwhile(site):
    public = make_list("Old one", "Old two")
    people = ada, _ = gather(site)
    pick(ada, public)
    played, other = offered(ada.do("start"))
    edited = public.categories.get(subject=played)
    mod = signed_in(site, moderator())
    mod.post(f"/admin/categories/category/{edited.pk}/change/", data=WORDS)
    public.categories.filter(subject=other).delete()
    add_category(public, "New one")

    assert finish_ito(people)["category"]["subject"] == played
    assert played in history(ada)
    assert sorted(offered(ada.do("start"))) == ["New one", "Walrus hats"]


REPORTABLE = {
    "category": lambda view: view["game"]["category"]["ref"],
    "clue": lambda view: next(
        c["clue_ref"] for c in view["game"]["cards"] if c["owner"] != view["you"]
    ),
    "name": lambda view: view["members"][1]["name_ref"],
    "chat": lambda view: view["chat"][-1]["ref"],
}


@pytest.mark.parametrize("kind", REPORTABLE)
def test_one_action_hides_reported_text_live_and_in_history_and_undo_brings_it_back(site, kind):
    people = ada, bo = gather(site, names=("Ada", "Vile" if kind == "name" else "Bo"), sockets=True)
    rude = {kind: "Vile"}
    pick(ada, make_list(rude.get("category", "Fine"), "Spare"))
    offer = 1 - offered(ada.do("start")).index("Spare")
    for person in people:
        person.do("choose", offer=offer)
    bo.name = rude.get("clue", "someone")  # `finish_ito` words each clue with this.
    finish_ito(people)
    bo.do("chat", text=rude.get("chat", "Good game"))
    view = ada.view()
    assert "Vile" in str(view)
    in_history = "Vile" in history(ada)
    assert in_history == (kind != "chat")

    sent = ada.post(
        f"/api/rooms/{ada.code}/reports", {"ref": REPORTABLE[kind](view), "reason": "Rude"}
    )
    assert sent.status_code == 200
    mod = signed_in(site, moderator())
    decide(mod, "hide")

    ada.socket.view(lambda shown: shown["seq"] > view["seq"] and "Vile" not in str(shown))
    assert "Vile" not in history(ada)
    assert "Vile" in mod.http.get(QUEUE, params={"decided": 1}).text

    mod.post(f"/admin/moderation/action/{Action.objects.latest('pk').pk}/undo/")
    ada.socket.view(lambda shown: "Vile" in str(shown))
    assert ("Vile" in history(ada)) == in_history


def test_suspending_a_reported_guest_closes_their_table(site):
    ada, bo = gather(site, sockets=True)
    ref = REPORTABLE["chat"](bo.do("chat", text="Vile"))
    ada.post(f"/api/rooms/{ada.code}/reports", {"ref": ref, "reason": "Rude"})
    decide(signed_in(site, moderator()), "hide-and-suspend")
    assert bo.socket.closing()[0] == 4403
    assert Player.objects.exclude(suspended_at=None).count() == 1


def test_play_with_this_list_opens_a_room_that_draws_from_it(site):
    ada = account()
    own = make_list("Planets", "Romans", owner=ada)
    host = signed_in(site, ada)
    page = host.http.get(f"/lists/mine/{own.slug}/").text
    link = html.unescape(re.search(r'href="([^"]+)">Play with this list', page)[1])
    room = host.post(link, data={"name": "Ada", "game": "ito"}).headers["Location"]
    Person(site, "Bo").join(host.join(room.split("/")[2]).code)
    assert sorted(offered(host.do("start"))) == ["Planets", "Romans"]
