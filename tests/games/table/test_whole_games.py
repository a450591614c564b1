"""Several people, each in their own browser, from the lobby to the result."""

import re

from playwright.sync_api import expect

from tests.games.table.moments import log, people, stack
from tests.support import players, table
from tests.support.browser import LAN_HOST
from tests.support.table import button, prompt


def test_three_friends_win_ito_and_play_again(visitor):
    pages = table.deal(table.gather(visitor, "ito", ("Ada", "Bo", "Cy")))
    table.play_ito(pages)
    for page in pages:
        expect(prompt(page)).to_contain_text("A perfect row!")
        button(page, "I’m in").click()
    for page in pages:
        expect(prompt(page)).to_contain_text("Choose a category")


def test_both_games_are_played_in_one_room_on_a_living_room_network(visitor, site):
    address = f"http://{LAN_HOST}:{site.port}"
    ada, bo = pages = table.gather(
        visitor, "the-game", site=address, reduced_motion="no-preference"
    )
    assert ada.evaluate("[isSecureContext, typeof crypto.randomUUID]") == [False, "undefined"]
    expect(ada.get_by_text("works only on this computer")).to_have_count(0)
    button(ada, "Copy link").click()
    ada.get_by_label("Say something").press("ControlOrMeta+v")
    expect(ada.get_by_label("Say something")).to_have_value(ada.url)

    table.play_the_game(table.deal(pages))
    for page in pages:
        expect(prompt(page)).to_contain_text("cards left")

    button(ada, "Change game or twists").click()
    ada.get_by_role("radio", name="Ito").check()
    expect(prompt(bo)).to_contain_text("2 players are ready for Ito.")
    table.play_ito(table.deal(pages), win=False)
    expect(prompt(bo)).to_contain_text("One card out of place")


def test_a_game_is_finished_on_a_network_that_blocks_websockets(visitor, game):
    def behind_a_firewall():
        page = visitor()
        page.route_web_socket(re.compile("/ws/"), lambda socket: socket.close())
        return page

    pages = table.deal(table.gather(behind_a_firewall, game))
    (table.play_ito if game == "ito" else table.play_the_game)(pages)
    for page in pages:
        expect(button(page, "I’m in")).to_be_visible()
        expect(page.get_by_text("Reconnecting")).to_have_count(0)


def test_the_last_card_beats_the_game(dealt, phone_of):
    ada, _ = dealt("the-game")
    stack(ada, [[40], []], deck=[])
    page = phone_of(ada)
    table.play(page, 40, 0)
    expect(prompt(page)).to_contain_text("You beat The Game!")


def test_practice_goes_from_the_guide_to_the_end_with_prompts_and_hints(visitor):
    page = visitor()
    page.goto("/games/the-game/")
    button(page, "Practise now").first.click()
    expect(prompt(page)).to_contain_text("You and the bot win together")
    button(page, "I’ll go first").click()
    expect(prompt(page)).to_contain_text("Tap your lowest or your highest card")

    button(page, "Hint").click()
    hinted = int(page.locator(".hand .hinted").inner_text())
    expect(page.locator(".tip")).to_contain_text(f"Play {hinted} on")
    table.hand_card(page, hinted).click()
    expect(prompt(page)).to_contain_text("Now tap a lit pile")
    page.locator(".pile .hinted").click()
    expect(log(page)).to_contain_text(f"played {hinted} on")

    table.play_the_game([page])
    page.get_by_role("link", name="See the recap").click()
    expect(page.get_by_role("main")).to_contain_text("Abacus")


def test_a_player_leaves_and_a_bot_finishes_their_hand(dealt, phone_of):
    ada, bo = dealt("the-game")
    stack(ada, [[10], [20, 30]], deck=[])
    page = phone_of(ada)
    bo.socket.close()
    expect(people(page)).to_contain_text("Offline")
    button(page, "Options for Bo").click()
    button(page, "Go on without Bo").click()
    button(page, "Give their hand to a bot").click()
    expect(page.locator(".seats")).to_contain_text(re.compile(r"Abacus\s*bot"))
    table.play_the_game([page], well=True)
    expect(prompt(page)).to_contain_text("You beat The Game!")
    expect(log(page)).to_contain_text("Abacus played 30")


def test_a_second_category_keeps_the_row_and_the_first_clues(dealt, phone_of):
    ada, bo = dealt("ito", twists=["second-category"])
    pages = [phone_of(ada), phone_of(bo)]
    table.lay_row(pages)
    order = table.row(pages[0])
    table.agree(pages)
    expect(prompt(pages[0])).to_contain_text("Choose a second category")
    expect(pages[0].locator(".turned")).to_have_count(0)
    table.choose_category(pages)
    assert table.row(pages[1]) == order
    table.give_clue(pages[0], "A", "A fresh thought")
    expect(pages[1].locator('.row [data-card="A"]')).to_contain_text(
        re.compile("A fresh thought.*First clue: Something like A")
    )
    players.finish_ito([ada, bo])
    expect(prompt(pages[1])).to_contain_text("A perfect row!")
