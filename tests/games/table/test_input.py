"""Fingers, mice and keyboards, while the table keeps changing."""

import re

from playwright.sync_api import expect

from tests.games.table.moments import (
    TEN,
    first_move,
    first_move_by,
    first_move_of,
    fits_the_width,
    lay_long_row,
    log,
    stack,
)
from tests.support import table
from tests.support.browser import LAPTOP, TV

TOUCH = {"has_touch": True, "is_mobile": True}


def centre(element):
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def swipe_up_from(page, element):
    element.scroll_into_view_if_needed()
    x, y = centre(element)
    before = page.evaluate("scrollY")
    touch = page.context.new_cdp_session(page)
    for kind, rise in (("touchStart", 0), *(("touchMove", step * 20) for step in range(1, 8))):
        touch.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y - rise}]}
        )
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_function("before => scrollY > before", arg=before)


def chatter(person, page):
    for letter in "abcdefghijklmnopqrst":
        person.do("chat", text=f"Update {letter}")
    expect(page.locator(".chat")).to_contain_text("Update t")


def test_a_swipe_over_a_card_scrolls_and_taps_move_it(dealt, phone_of, game):
    ada, _ = dealt(game)
    page = phone_of(ada, **TOUCH)
    first_move(page, press=lambda control: control.tap())
    expect(log(page)).to_contain_text(first_move_of("Ada"))
    seq = ada.view()["seq"]
    swipe_up_from(page, page.locator(".hand .card, .placed .card").first)
    expect(page.locator('.ghost, .picked, .hand [aria-pressed="true"]')).to_have_count(0)
    assert ada.view()["seq"] == seq


def test_twenty_long_clues_fit_a_phone_and_a_tv(dealt, phone_of):
    everyone = dealt("ito", TEN, ["two-numbers-each"])
    lay_long_row(everyone)
    page = phone_of(everyone[0], **TOUCH)
    assert fits_the_width(page)
    clipped = "clues => clues.filter(clue => clue.scrollHeight > clue.clientHeight + 2).length"
    assert page.locator(".clue").evaluate_all(clipped) == 0

    last = table.row(page)[-1]
    grip = page.locator(f'.row [data-card="{last}"]')
    place = "item => item.offsetTop"
    before = grip.evaluate(place)
    grip.tap()
    expect(page.locator(".slot")).to_have_count(19)
    assert grip.evaluate(place) == before
    sizes = page.locator(".slot").evaluate_all("all => all.map(slot => slot.offsetHeight)")
    assert min(sizes) >= 44
    table.put(page, last, None, press=lambda control: control.tap())
    assert table.row(page)[0] == last

    tv = phone_of(everyone[0], "tv/", viewport=TV)
    assert tv.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_twenty_updates_leave_text_caret_and_focus_alone(dealt, phone_of, game):
    ada, bo = dealt(game)
    page = phone_of(ada)
    field = page.get_by_label("Your clue" if game == "ito" else "Say something")
    field.fill("A slow tortoise")
    field.evaluate("field => field.setSelectionRange(2, 6)")
    first_move_by(bo)
    chatter(bo, page)
    page.keyboard.type("brisk")
    expect(field).to_have_value("A brisk tortoise")


def test_a_drag_survives_twenty_updates(dealt, phone_of, game):
    ada, bo = dealt(game)
    if game == "ito":
        first_move_by(bo)
        card, target, told = ".secret .card", '.row [data-card="B"]', "Ada placed card A"
    else:
        stack(ada, [[10, 20], [40, 50]])
        card, target, told = ".hand .card", '[data-pile="1"]', "Ada played 10 on climbing pile B"
    page = phone_of(ada, viewport=LAPTOP)
    page.locator(card).first.hover()
    page.mouse.down()
    page.mouse.move(600, 300, steps=3)
    chatter(bo, page)
    page.mouse.move(*centre(page.locator(target)))
    page.mouse.up()
    expect(log(page)).to_contain_text(told)


def test_the_focus_stays_on_a_card_that_someone_else_moves(dealt, phone_of):
    ada, bo, _ = everyone = dealt("ito", ("Ada", "Bo", "Cy"))
    for person in everyone:
        first_move_by(person)
    page = phone_of(ada)
    grip = table.button(page, re.compile("^Move card C"))
    grip.focus()
    for after, place in (("A", 3), (None, 1)):
        bo.do("place", card="C", after=after)
        expect(log(page).locator("p").first).to_contain_text(f"in place {place}")
        expect(grip).to_be_focused()


def test_the_enter_that_confirms_japanese_input_does_not_submit(dealt, phone_of, game):
    ada, _ = dealt(game)
    page = phone_of(ada)
    field = page.get_by_label("Your clue" if game == "ito" else "Say something")
    field.fill("さくら")
    keys = page.context.new_cdp_session(page)
    safari = {"type": "keyDown", "key": "Enter", "text": "\r", "windowsVirtualKeyCode": 229}
    keys.send("Input.dispatchKeyEvent", safari)
    page.keyboard.insert_text("もち")
    page.keyboard.press("Enter")
    said = page.locator(".log p" if game == "ito" else ".chat .lines p")
    expect(said.filter(has_text="さくらもち")).to_have_count(1)
    expect(said.filter(has_text="さくら")).to_have_count(1)
