"""People come, go, vanish and misbehave; the rest always have a next step."""

import re

from playwright.sync_api import expect

from tests.games.table.moments import (
    MY_CARDS,
    falls_idle,
    first_move,
    first_move_by,
    first_move_of,
    goes_away,
    log,
    my_cards,
    options_for,
    people,
)
from tests.support import players, table
from tests.support.browser import TV
from tests.support.table import button, prompt

THREE = ("Ada", "Bo", "Cy")


def confirm_parting(page):
    way = re.compile("Go on without them|Remove them|Shuffle their cards back in")
    button(page.get_by_role("dialog"), way).click()


def test_a_guest_on_a_new_device_gets_their_seat_only_from_the_host(dealt, phone_of, visitor, game):
    ada, bo = dealt(game)
    host, old = phone_of(ada), phone_of(bo)
    cards = my_cards(old)
    old.close()
    bo.socket.close()

    new = table.join(visitor(), ada.code, "Bo")
    button(new, "I am Bo").click()
    expect(new.get_by_text("Waiting for an answer")).to_be_visible()
    expect(new.locator(MY_CARDS)).to_have_count(0)
    button(host, "Give the seat back").click()
    assert my_cards(new) == cards
    expect(host.locator("#announcer")).to_contain_text("Ada gave Bo’s seat back")
    assert bo.http.get(f"/api/rooms/{bo.code}").status_code == 403


def test_another_player_takes_the_controls_until_the_host_returns(dealt, phone_of, game):
    ada, bo = dealt(game)
    page = phone_of(bo)
    expect(button(page, "Take the controls")).to_have_count(0)
    goes_away(ada)
    button(page, "Take the controls").click()
    expect(button(page, "Go on without Ada")).to_be_visible()

    ada.connect()
    expect(people(page).get_by_role("listitem").first).to_contain_text("Host")
    expect(button(page, "Go on without Ada")).to_have_count(0)


def test_the_rest_play_on_when_someone_leaves(dealt, phone_of, game):
    ada, bo, _ = dealt(game, THREE)
    staying, leaving = phone_of(ada), phone_of(bo)
    button(leaving, "Menu").click()
    button(leaving, "Leave the room").click()
    button(leaving, "Leave").click()
    expect(leaving).to_have_url(re.compile("/rooms/$"))
    expect(log(staying)).to_contain_text("Bo is out of this game.")
    first_move(staying)
    expect(log(staying)).to_contain_text(first_move_of("Ada"))


def test_an_idle_player_is_named_and_becomes_a_watcher_only_if_the_host_says(dealt, phone_of, game):
    ada, bo, cy = dealt(game, THREE)
    for person in (ada, cy, bo) if game == "the-game" else (ada, cy):
        first_move_by(person)
    host, idler = phone_of(ada), phone_of(bo)
    falls_idle(ada)
    expect(host.get_by_text("Still waiting for Bo.")).to_be_visible()
    assert my_cards(idler)

    button(host, "Go on without Bo").click()
    confirm_parting(host)
    expect(prompt(idler)).to_contain_text("You are watching this game.")
    expect(idler.locator(MY_CARDS)).to_have_count(0)
    expect(prompt(host)).to_contain_text(re.compile("Is this the right order|Who goes first"))


def test_the_host_agrees_for_a_player_who_is_away(dealt, phone_of):
    ada, bo = dealt("ito")
    bo.do("place", card="B", after=None)
    first_move_by(ada)
    page = phone_of(ada)
    goes_away(bo)
    button(page, "Agree for Bo, who is offline").click()
    expect(page.get_by_text("agreed by Ada")).to_be_visible()
    table.agree([page])
    table.stage(page, "over")


def test_a_latecomer_watches_without_a_move_and_is_dealt_into_the_next_game(dealt, visitor, game):
    ada, bo = dealt(game)
    first_move_by(bo)
    page = table.join(visitor(), ada.code, "Cy")
    expect(prompt(page)).to_contain_text("You are watching this game.")
    expect(log(page)).to_contain_text(first_move_of("Bo"))
    expect(page.locator(".stage").get_by_role("button")).to_have_count(0)
    expect(page.locator(MY_CARDS)).to_have_count(0)
    ada.do("abandon")
    ada.do("start")
    assert my_cards(page)


def test_names_that_look_alike_differ_and_any_script_or_markup_stays_text(site, phone_of):
    names = ("Sam", "sam ", "S\u200bam", "さくら", "محمد", "🦊", "<b>Bo</b>")
    page = phone_of(players.gather(site, "ito", names=names)[0])
    shown = ["Sam", "sam 2", "Sam 3", "さくら", "محمد", "🦊", "<b>Bo</b>"]
    expect(people(page).locator("bdi")).to_have_text(shown)


def test_every_tab_of_a_removed_player_says_why_and_a_lock_stops_a_fresh_guest(
    dealt, phone_of, visitor, game
):
    ada, bo, _ = dealt(game, THREE)
    host, tabs = phone_of(ada), [phone_of(bo), phone_of(bo)]
    button(options_for(host, "Bo"), "Remove from the room").click()
    confirm_parting(host)
    for tab in tabs:
        expect(tab.get_by_role("alert")).to_contain_text("You were removed")
        expect(tab.locator(MY_CARDS)).to_have_count(0)

    button(host, "Menu").click()
    host.get_by_label("Lock the room").check()
    table.caught_up(host)
    for page, reason in ((tabs[0], "has removed you"), (visitor(), "This room is locked")):
        page.goto(f"/r/{ada.code}/")
        page.get_by_label("Your name").fill("Bo again")
        button(page, "Take a seat").click()
        expect(page.get_by_role("alert")).to_contain_text(reason)


def test_a_muted_player_cannot_type_but_still_plays(dealt, phone_of, game):
    ada, bo = dealt(game)
    host, page = phone_of(ada), phone_of(bo)
    button(options_for(host, "Bo"), "Mute").click()
    expect(page.get_by_text("The host has muted you.", exact=True)).to_be_visible()
    expect(page.get_by_role("textbox")).to_have_count(0)
    first_move(page)
    expect(log(host)).to_contain_text(first_move_of("Bo"))


def test_the_host_arranges_seats_watches_and_hands_over(site, phone_of):
    ada, bo, _ = players.gather(site, "the-game", names=THREE, sockets=True)
    page = phone_of(ada)
    button(options_for(page, "Cy"), "Earlier").click()
    expect(page.get_by_text("Seat 2 of 3")).to_be_visible()
    page.keyboard.press("Escape")
    button(page, "Menu").click()
    page.get_by_label("Watch instead of playing").click()
    expect(page.get_by_label("Watch instead of playing")).to_be_checked()
    button(page, "Close").click()
    table.deal([page])
    expect(page.locator(".seats bdi")).to_have_text(["Cy", "Bo"])
    expect(page.locator(MY_CARDS)).to_have_count(0)

    button(options_for(page, "Bo"), "Make host").click()
    button(page, "Hand over").click()
    table.caught_up(page)
    assert bo.view()["host"] == bo.id


def test_the_host_abandons_a_game_even_if_it_moves_on_while_they_are_asked(dealt, phone_of, game):
    ada, bo = dealt(game)
    page = phone_of(ada)
    button(page, "Menu").click()
    button(page, "Abandon this game").click()
    first_move_by(bo)
    expect(page.locator(".log")).to_contain_text(first_move_of("Bo"))
    button(page, "Abandon it").click()
    expect(prompt(page)).to_contain_text("Game abandoned")
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_the_hosts_own_shared_screen_gets_no_secret_and_can_hide_the_code(dealt, phone_of, game):
    ada, _ = dealt(game)
    frames = []

    def listen(page):
        page.on("websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f)))

    tv = phone_of(ada, "tv/", before=listen, viewport=TV)
    first_move_by(ada)
    expect(log(tv)).to_contain_text(first_move_of("Ada"))
    expect(tv.get_by_role("button")).to_have_count(0)
    assert frames
    assert not re.search(r'"hand":\[\d|"owner":"\w+","number":\d', "".join(frames))

    expect(tv.get_by_alt_text("QR code")).to_be_visible()
    expect(tv.locator("#room")).to_contain_text(ada.code[:4])
    ada.do("configure", hide_code=True)
    expect(tv.get_by_alt_text("QR code")).to_have_count(0)
    expect(tv.locator("#room")).not_to_contain_text(ada.code[:4])


def test_a_strangers_tv_joins_with_one_tap_and_takes_no_seat(site, visitor):
    ada, _ = players.gather(site, "ito")
    tv = visitor(viewport=TV)
    tv.goto(f"/r/{ada.code}/tv/")
    button(tv, "Show the table").click()
    expect(prompt(tv)).to_contain_text("2 players are ready")


def test_any_player_can_answer_a_host_who_asks_for_a_seat(site, phone_of):
    ada, bo, cy = players.gather(site, "ito", names=THREE, sockets=True)
    cy.socket.close()
    ada.socket.view(lambda view: not view["members"][-1]["online"] and view["members"][1]["online"])
    ada.do("claim_seat", member=cy.id)
    page = phone_of(bo)
    button(page, "Give the seat back").click()
    table.caught_up(page)
    assert ada.view()["you"] == cy.id
