"""Keyboards, screen readers, zoom, reduced motion and slow networks."""

import re

from playwright.sync_api import expect

from tests.games.table.moments import (
    first_move_by,
    first_move_of,
    fits_the_width,
    goes_away,
    options_for,
    stack,
)
from tests.support import players, table
from tests.support.browser import TV, assert_accessible
from tests.support.table import button, prompt

# Which way the control lies from the focus: 0 once it has it.
BEARING = """control => control === document.activeElement ? 0
    : control.compareDocumentPosition(document.activeElement) & 2 ? 1 : -1"""


def by_keyboard(control):
    for _ in range(60):
        bearing = control.evaluate(BEARING)
        control.page.keyboard.press(("Enter", "Tab", "Shift+Tab")[bearing])
        if not bearing:
            return
    raise AssertionError(f"The Tab key never reaches {control}")


def check(page):
    assert_accessible(page)
    assert fits_the_width(page)


def test_a_whole_game_is_played_by_keyboard(site, phone_of, game):
    pages = [phone_of(person) for person in players.gather(site, game)]
    by_keyboard(button(pages[0], "Deal the cards"))
    for page in pages:
        table.stage(page, "playing")
    (table.play_ito if game == "ito" else table.play_the_game)(pages, press=by_keyboard)
    for page in pages:
        by_keyboard(button(page, "I’m in"))
    table.stage(pages[0], "playing")


def test_a_piles_letter_plays_the_picked_card(dealt, phone_of):
    ada, _ = dealt("the-game")
    stack(ada, [[10, 90], [40, 50]], deck=[60])
    page = phone_of(ada)
    table.hand_card(page, 90).press("Enter")
    page.keyboard.press("d")
    expect(button(page, "90 on falling pile D.")).to_be_visible()


def test_moves_and_chat_are_announced_without_taking_the_focus(dealt, phone_of, game):
    ada, bo = dealt(game)
    page = phone_of(ada)
    button(page, "Rules").focus()
    first_move_by(bo)
    expect(page.get_by_role("log")).to_contain_text(first_move_of("Bo"))
    bo.do("chat", text="Hello")
    expect(page.get_by_role("log")).to_contain_text("Bo says: Hello")
    expect(button(page, "Rules")).to_be_focused()


def test_axe_finds_nothing_on_the_way_in_or_in_the_dialogs(site, visitor):
    ada, bo = players.gather(site, "ito")
    page = visitor()
    doors = ("/host/?twist=one-example-only", "/join/?code=wrong", "/r/BCDFGHJK/")
    for path in (*doors, f"/r/{ada.code}/tv/", f"/r/{ada.code}/"):
        page.goto(path)
        check(page)
    table.join(page, ada.code, "Cy")
    ada.do("hand_over", member=bo.view()["members"][-1]["id"])
    for opener, inside in (
        ("Menu", "Lock the room"),
        ("Rules", "Open the full guide"),
        ("Choose categories", "Everyday life"),
        ("Report something", "What should a moderator"),
        ("Options for Bo", "Make host"),
    ):
        button(page, opener).click()
        expect(page.get_by_role("dialog")).to_contain_text(inside, ignore_case=True)
        check(page)
        page.keyboard.press("Escape")
        expect(button(page, opener)).to_be_focused()
    button(options_for(page, "Bo"), "Make host").click()
    check(page)


def test_axe_finds_nothing_in_any_phase_of_ito(site, phone_of):
    ada, bo = players.gather(site, "ito", ["reverse-the-scale"])
    page = phone_of(ada, viewport={"width": 320, "height": 256})  # A laptop at 400%.
    tv = phone_of(bo, "tv/", viewport=TV)
    check(page)
    check(tv)
    table.deal([page])
    page.locator("button.offer").first.click()
    check(page)
    bo.do("choose", offer=0)
    first_move_by(bo)
    table.give_clue(page, "A", "A wet sock")
    check(page)
    table.put(page, "A", "B")
    bo.do("agree", row_version=bo.game["row_version"])
    check(page)
    check(tv)
    for win in (False, True):
        players.finish_ito([ada, bo], win)
        table.stage(page, "revealing")
        check(page)
        table.stage(page, "over")
        check(page)
        ada.do("start")


def test_axe_finds_nothing_in_any_phase_of_the_game(site, phone_of):
    ada, bo = players.gather(site, "the-game", ["on-fire"], sockets=True)
    page = phone_of(ada, viewport={"width": 320, "height": 256})
    check(page)
    table.deal([page])
    check(page)
    stack(ada, [[23, 37, 70], [40]], piles=(47, 22, 35, 60), deck=[])
    bo.do("mark", pile=2, kind="mine")
    button(page, re.compile("^37")).click()
    check(page)
    check(phone_of(ada, "tv/", viewport=TV))
    for card, pile in ((37, 0), (23, 1), (70, 3)):
        ada.do("play", card=card, pile=pile)
    ada.do("end_turn")
    goes_away(bo)
    expect(button(page, "Go on without Bo")).to_be_visible()
    check(page)
    bo.do("play", card=40, pile=0)
    expect(prompt(page)).to_contain_text("You beat The Game!")
    check(page)


def test_cards_travel_unless_motion_is_reduced(dealt, phone_of):
    ada, bo = dealt("the-game")
    stack(ada, [[10, 20], [40, 50]])
    spy = "window.flights = 0; Element.prototype.animate = () => flights++"
    lively, calm = pages = [
        phone_of(bo, before=lambda page: page.add_init_script(spy), reduced_motion=motion)
        for motion in ("no-preference", "reduce")
    ]
    ada.do("play", card=10, pile=0)
    for page in pages:
        expect(page.locator('[data-pile="0"]')).to_have_text("10")
    assert lively.evaluate("flights") == 1
    assert calm.evaluate("flights") == 0


def test_the_table_weighs_at_most_120_kb_compressed(dealt, phone_of, game):
    page = phone_of(dealt(game)[0], first_visit=True)
    fetched = page.evaluate(
        """["navigation", "resource"].flatMap(type => performance.getEntriesByType(type))
            .map(entry => [entry.name, entry.encodedBodySize])"""
    )
    assert any(name.endswith("/table.js") and size for name, size in fetched)
    assert sum(size for _, size in fetched) <= 120_000
