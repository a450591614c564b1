"""From a guide to a table."""

import re

from playwright.sync_api import expect

from tests.content.guides.editors import editor_in
from tests.support import table
from tests.support.browser import LAPTOP, assert_accessible


def play_twist(page, card):
    card.get_by_role("link", name="Play this twist").click()
    page.get_by_label("Your name").fill("Ada")
    table.button(page, "Open the room").click()
    table.stage(page, "lobby")


def test_a_reader_saves_a_twist_comes_back_and_plays_it_from_its_card(visitor):
    page = visitor()
    page.goto("/")
    page.get_by_role("link", name="How to play The Game").click()
    page.get_by_role("link", name="Ideas & Twists").click()
    card = page.locator("#expert")
    card.get_by_role("button", name="Save The Game").click()
    page.reload()
    expect(card.get_by_text("Saved", exact=True)).to_be_visible()

    play_twist(page, card)
    table.deal([page])
    assert len(table.hand(page)) == 8

    table.button(page, re.compile("^Rules")).click()
    rules = page.get_by_role("dialog")
    expect(rules).to_contain_text("at least 3 cards a turn")
    expect(rules.get_by_role("heading", name="The backward step")).to_be_visible()
    assert_accessible(page)


def test_an_editor_publishes_three_numbers_each_and_it_is_played(visitor, start_server):
    # The editor is on another worker than the players.
    desk = editor_in(visitor(viewport=LAPTOP, base_url=start_server().url))
    desk.goto("/admin/guides/twist/add/")
    desk.get_by_label("Guide:").select_option(label="Ito")
    expect(desk.get_by_label("Cards a turn")).to_be_hidden()
    desk.get_by_label("Name:").press_sequentially("Three numbers each")
    desk.get_by_label("The rule:").fill("Everyone gets three secret numbers.")
    desk.get_by_label("Origin:").select_option(label="House suggestion")
    desk.get_by_label("Numbers each").fill("3")
    desk.get_by_label("Published", exact=True).check()
    with desk.expect_popup() as preview:
        desk.get_by_role("button", name="Preview without saving").click()
    expect(preview.value.get_by_role("heading", name="Three numbers each")).to_be_visible()
    desk.get_by_role("button", name="Save", exact=True).click()
    expect(desk.get_by_text("was added successfully")).to_be_visible()

    ada = visitor()
    ada.goto("/games/ito/twists/")
    play_twist(ada, ada.locator("#three-numbers-each"))
    bo = table.join(visitor(), table.code_of(ada), "Bo")
    expect(bo.locator(".origin:visible")).to_have_text(["House suggestion"])

    pages = [ada, bo]
    table.caught_up(*pages)
    table.deal(pages)
    expect(bo.locator(".origin:visible")).to_have_text(["House suggestion"])
    table.choose_category(pages)
    assert [len(table.secrets(page)) for page in pages] == [3, 3]
    table.play_ito(pages)

    bo.goto(bo.request.get("/api/history").json()["games"][0]["url"])
    expect(bo.locator("main")).to_contain_text("Three numbers each")
    expect(bo.locator(".origin:visible")).to_have_text(["House suggestion"])


def test_the_home_page_joins_by_code_and_the_guide_starts_a_practice_game(visitor):
    code = table.host(visitor())
    page = visitor()
    page.goto("/")
    page.get_by_label("Join with a code").fill(code.lower())
    table.button(page, "Join").click()
    page.wait_for_url(f"**/r/{code}/")

    page.goto("/games/the-game/")
    table.button(page, "Practise now").click()
    table.stage(page, "playing")
