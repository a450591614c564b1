"""Phones sleep, tabs multiply and servers restart; the seat and the move survive."""

import re

from playwright.sync_api import expect

from tests.games.table.moments import (
    Line,
    first_move,
    first_move_by,
    first_move_of,
    goes_away,
    log,
    my_cards,
    people,
    stack,
    wake,
)
from tests.support import table
from tests.support.programs import until
from tests.support.table import button, prompt


def reconnecting(page):
    return page.get_by_text("Reconnecting…")


def test_a_phone_that_slept_has_its_cards_back_without_waiting_for_a_timer(dealt, phone_of, game):
    ada, bo = dealt(game)
    line = Line()
    page = phone_of(ada, before=lambda page: (line.attach(page), page.clock.install()))
    cards = my_cards(page)

    line.cut()
    first_move_by(bo)
    page.clock.run_for(15_000)
    expect(reconnecting(page)).to_be_visible()

    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 600)
    line.mend()
    wake(page)
    expect(log(page)).to_contain_text(first_move_of("Bo"))
    expect(reconnecting(page)).to_have_count(0)
    assert my_cards(page) == cards


def test_a_refresh_and_a_second_tab_keep_one_seat_online(dealt, phone_of, game):
    ada, bo = dealt(game)
    bo.socket.close()
    first = phone_of(bo)
    cards = my_cards(first)
    second = first.context.new_page()
    second.goto(first.url)
    first.reload()
    assert my_cards(first) == my_cards(second) == cards

    first.close()
    first_move(second)
    expect(log(second)).to_contain_text(first_move_of("Bo"))
    seats = [(member["name"], member["online"]) for member in ada.view()["members"]]
    assert seats == [("Ada", True), ("Bo", True)]


def test_a_move_made_while_the_server_is_dead_is_played_once_on_its_return(
    start_server, dealt, phone_of, game
):
    server = start_server()
    ada, _ = dealt(game, server=server)
    page = phone_of(ada)
    cards = my_cards(page)
    server.kill()
    expect(reconnecting(page)).to_be_visible()
    first_move(page)
    expect(page.get_by_text("Your move is waiting to be sent.")).to_be_visible()

    server.start()
    expect(log(page).get_by_text(first_move_of("Ada"))).to_have_count(1)
    table.caught_up(page)
    expect(reconnecting(page)).to_have_count(0)
    assert my_cards(page) == cards


def test_a_card_shows_as_pending_and_is_resent_under_its_id(dealt, phone_of):
    ada, _ = dealt("the-game")
    stack(ada, [[10, 20, 30], [40, 50]])
    line = Line()
    page = phone_of(ada, before=line.attach)
    line.cut()
    table.hand_card(page, 10).click()
    page.locator('[data-pile="0"]').click()
    expect(page.locator('[data-pile="0"] .pending')).to_have_text("10")
    assert table.hand(page) == [20, 30]

    line.mend()
    wake(page)
    expect(page.locator(".pending")).to_have_count(0)
    assert ada.game["piles"][0] == 10
    sent = [message["id"] for message in line.sent if message["type"] == "play"]
    assert len(sent) > 1
    assert len(set(sent)) == 1


def test_a_move_from_a_past_turn_is_never_played_late(dealt, phone_of):
    ada, bo = dealt("the-game")
    stack(ada, [[10, 11, 60], [12, 13, 50]])
    line = Line()
    page = phone_of(ada, before=line.attach)
    line.cut()
    table.hand_card(page, 60).click()
    page.locator('[data-pile="1"]').click()
    for person, cards in ((ada, (10, 11)), (bo, (12, 13))):
        for card in cards:
            person.do("play", card=card, pile=0)
        person.do("end_turn")

    line.mend()
    wake(page)
    expect(page.get_by_role("alert")).to_contain_text("The game had moved on")
    assert table.piles(page) == [13, 1, 100, 100]
    assert 60 in table.hand(page)


def test_someone_who_goes_offline_between_two_polls_is_seen_to_go(dealt, phone_of):
    ada, bo = dealt("ito")
    polls = []

    def without_sockets(page):
        page.route_web_socket(re.compile("/ws/"), lambda socket: socket.close())
        page.route(re.compile("after="), lambda poll: polls.append(poll))

    page = phone_of(ada, before=without_sockets)
    expect(people(page)).not_to_contain_text("Offline")
    goes_away(bo)
    until(lambda: ada.view()["members"][1]["away"])  # No later change will wake the poll.
    expect(people(page)).not_to_contain_text("Offline")
    (held,) = polls
    held.continue_()
    expect(people(page)).to_contain_text("Offline")  # Sooner than the poll would time out.


def test_an_upgrade_reloads_the_page_once_and_keeps_typed_text(dealt, phone_of):
    ada, bo = dealt("ito")
    line = Line()
    page = phone_of(ada, before=line.attach)
    page.get_by_label("Your clue").fill("Half a thought")
    page.get_by_label("Say something").fill("Hang on")
    line.edit = lambda message: {**message, "build": "newer"}
    with page.expect_event("load"):
        bo.do("chat", text="Hello")
    expect(page.get_by_label("Your clue")).to_have_value("Half a thought")
    expect(page.get_by_label("Say something")).to_have_value("Hang on")

    page.evaluate("window.stayed = true")
    first_move_by(bo)
    expect(page.locator("#announcer")).to_contain_text(first_move_of("Bo"))
    assert page.evaluate("window.stayed")


def test_one_tab_too_many_says_so_and_offers_the_way_back(dealt, phone_of):
    ada, _ = dealt("ito")
    page = phone_of(ada)
    url = page.url
    page.goto("/")
    sockets = []
    while not sockets or sockets[-1].wait(lambda frame: True)["type"] == "view":
        sockets.append(ada.new_socket())
    page.goto(url)
    expect(prompt(page)).to_have_text("This tab has been disconnected")
    for socket in sockets:
        socket.close()
    page.get_by_role("link", name="Back to the room").click()
    table.stage(page, "playing")


def test_a_guest_who_signs_up_in_another_tab_keeps_the_seat_in_both(visitor):
    ada, _ = table.deal(table.gather(visitor, "the-game"))
    cards = my_cards(ada)
    other = ada.context.new_page()
    other.goto(ada.url)
    button(other, "Menu").click()
    other.get_by_role("link", name="Sign up to keep your games").click()
    other.locator("[name=username]").fill("ada")
    other.locator("[name=password1]").fill("a long row of cards")
    with ada.expect_event("load"):
        other.locator("[name=password1]").press("Enter")
    assert my_cards(other) == my_cards(ada) == cards
    first_move(ada)
    expect(log(other)).to_contain_text(first_move_of("Ada"))
    expect(people(ada).get_by_role("listitem")).to_have_text([re.compile("Ada"), re.compile("Bo")])
