import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from playwright.sync_api import expect

from content.phrases.models import Phrase
from cooprules.accounts.models import Player
from cooprules.accounts.suspension import suspend
from games.history.models import Game
from tests.support.browser import assert_accessible
from tests.support.players import Person, gather
from tests.support.programs import until


def reads(person, url="/rooms/"):
    main = person.http.get(url).text.partition("<main")[2].partition("</main>")[0]
    return " ".join(re.sub(r"<[^>]*>", "", main).split())


def manage(person, **fields):
    return person.post(f"/rooms/{person.code}/", data=fields)


def test_a_stranger_has_no_rooms_and_stays_a_stranger(client, db):
    assert "No rooms yet" in client.get("/rooms/?page=x").text
    assert not Player.objects.exists()


def test_it_shows_who_is_there_and_whose_turn_it_is(site):
    ada, bo = gather(site, "the-game", sockets=True)
    assert "Ready for a game" in reads(ada)
    ada.do("start")
    bo.do("go_first")
    assert "Your turn" in reads(bo)
    assert "Waiting for Bo" in reads(ada)
    assert "Ada you Bo here now" in reads(ada)
    assert ("Manage" in reads(ada), "Manage" in reads(bo)) == (True, False)
    assert f'href="/history/?room={bo.code}"' in bo.http.get("/rooms/").text
    bo.socket.close()
    until(lambda: "here now" not in reads(ada))


def test_a_room_that_waits_for_me_comes_first(site):
    ada, _ = gather(site, "the-game")
    waiting = ada.code
    ada.do("start")
    later = ada.open().code
    assert re.findall(f"{waiting}|{later}", reads(ada)) == [waiting, later]


def test_those_who_left_were_removed_or_are_suspended_see_nothing_of_it(site):
    ada, bo, cy = gather(site, names=("Ada", "Bo", "Cy"))
    ada.do("start")
    ada.do("kick", member=bo.id)
    cy.do("leave")
    assert "No rooms yet" in reads(bo)
    assert "No rooms yet" in reads(cy)
    suspend(Player.objects.get(name="Ada"))
    assert "You are suspended" in reads(ada)
    assert ada.code not in reads(ada)


def test_hidden_names_and_a_hidden_code_stay_hidden(site):
    ada, _ = gather(site, names=("Ada", "Rude"))
    ada.do("configure", name="Rude room", hide_code=True)
    Phrase.objects.filter(text__startswith="Rude").hide()
    for page in (reads(ada), reads(ada, f"/rooms/{ada.code}/")):
        assert "Someone" in page
        assert "Rude" not in page
        assert ada.code not in page


def test_the_table_sees_a_new_name_as_text(site):
    ada, bo = gather(site, sockets=True)
    assert manage(ada, action="rename", name="<b>Fridays</b>").status_code == 302
    bo.socket.view(lambda view: view["room"]["name"] == "<b>Fridays</b>")
    assert "&lt;b&gt;Fridays" in reads(bo)


def test_handing_over_moves_the_owners_rights(site):
    ada, bo = gather(site, sockets=True)
    assert manage(bo, action="hand_over", member=bo.id).status_code == 403
    assert manage(ada, action="hand_over", member=bo.id).status_code == 302
    bo.socket.view(lambda view: view["owner"] == view["host"] == bo.id)
    assert manage(ada, action="close", sure="on").status_code == 403


def test_closing_ends_the_game_and_the_sockets_but_not_the_history(site):
    ada, bo = gather(site, "the-game", sockets=True)
    ada.do("start")
    assert manage(ada, action="close", sure="on").status_code == 302
    assert bo.socket.closing() == (4403, "closed")
    assert "No rooms yet" in reads(bo)
    game = Game.objects.get()
    assert (game.outcome, game.seats.count()) == ("abandoned", 2)


@pytest.mark.parametrize(
    "fields",
    [
        {"action": "rename", "name": "x" * 61},
        {"action": "rename", "name": "a\0b"},
        {"action": "rename", "name": "a\x07b"},
        {"action": "hand_over", "member": "m99"},
        {"action": "hand_over"},
        {"action": "close"},
    ],
)
def test_bad_input_is_explained_and_changes_nothing(site, fields):
    ada, _ = gather(site)
    before = ada.view()["seq"]
    assert "There is a problem" in manage(ada, **fields).text
    assert ada.view()["seq"] == before


def test_many_rooms_are_paged_and_cost_no_more_queries(site):
    ada, client = Person(site, "Ada").open(), Client()
    client.cookies["sessionid"] = ada.http.cookies["sessionid"]

    def queries():
        with CaptureQueriesContext(connection) as made:
            client.get("/rooms/")
        return len(made)

    first, for_one = ada.code, queries()
    for _ in range(20):
        ada.open()
    assert queries() == for_one
    assert (first in reads(ada), first in reads(ada, "/rooms/?page=2")) == (False, True)


def test_an_owner_renames_a_room_in_a_browser(site, visitor):
    ada, _ = gather(site, "the-game")
    ada.do("start")
    page = visitor()
    cookie = {"name": "sessionid", "value": ada.http.cookies["sessionid"], "url": site.url}
    page.context.add_cookies([cookie])
    page.goto("/rooms/")
    page.get_by_role("link", name="Manage").click()
    assert_accessible(page)
    page.get_by_label("Room name").fill("Fridays")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Fridays")).to_be_visible()
    assert_accessible(page)
