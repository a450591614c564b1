"""A guest's first evening, in real browsers."""

from playwright.sync_api import expect

from tests.cooprules.accounts.people import PASSWORD
from tests.support import table
from tests.support.browser import LAPTOP
from tests.support.table import button


def enter(page, how):
    page.get_by_label("Username").fill("ada")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    button(page, how).click()


def test_a_guest_signs_up_mid_game_finishes_and_opens_the_recap_on_a_second_device(visitor):
    pages = phone, _ = table.deal(table.gather(visitor, "ito"))
    table.choose_category(pages)
    table.lay_row(pages, clues=lambda card: f"A teapot called {card}")
    numbers, row = table.secrets(phone), table.row(phone)

    button(phone, "Menu").click()
    phone.get_by_role("link", name="Sign up to keep your games").click()
    enter(phone, "Create account")
    table.stage(phone, "playing")
    assert (table.secrets(phone), table.row(phone)) == (numbers, row)
    table.agree(pages)
    table.stage(phone, "over")

    laptop = visitor(viewport=LAPTOP)
    laptop.goto("/accounts/login/")
    enter(laptop, "Sign in")
    expect(laptop.get_by_role("heading", name=table.code_of(phone))).to_be_visible()
    laptop.locator("main").get_by_role("link", name="History").click()
    laptop.locator("main h2").get_by_role("link", name="Ito").click()
    expect(laptop.get_by_role("heading", level=1)).to_contain_text("Won")
    for card in row:
        expect(laptop.get_by_text(f"A teapot called {card}").first).to_be_visible()


def test_an_open_table_follows_a_sign_up_and_a_sign_out_in_another_tab(visitor):
    ada, bo = table.deal(table.gather(visitor, "the-game"))
    hand, tab = table.hand(ada), ada.context.new_page()
    tab.goto("/accounts/signup/?next=/accounts/")
    with ada.expect_navigation():
        enter(tab, "Create account")
    table.stage(ada, "playing")
    assert table.hand(ada) == hand

    button(tab, "Sign out").click()
    expect(button(ada, "Take a seat")).to_be_visible()
    assert table.hand(ada) == []
    table.stage(bo, "playing")
