import pytest
from django.conf import settings
from playwright.sync_api import expect

from tests.cooprules.accounts.people import key
from tests.games.history.evenings import SECOND, TWO_EACH, Evening
from tests.support.browser import assert_accessible


@pytest.fixture
def as_ada(visitor, site, ada):
    def open_page(**options):
        page = visitor(**options)
        cookie = {"name": settings.SESSION_COOKIE_NAME, "value": key(ada.client), "url": site.url}
        page.context.add_cookies([cookie])
        return page

    return open_page


def test_a_replay_steps_through_the_turns_and_reads_without_scripts(as_ada, ada, bo):
    evening = Evening(ada.player, bo.player, kind="the-game")
    url = evening.the_game(careless=True).get_absolute_url()
    ended = evening.room.game
    page = as_ada()
    page.goto(url)
    tops = page.locator(".tops .card")
    expect(tops).to_have_text(["1", "1", "100", "100"])

    page.get_by_role("button", name="Next").click()
    expect(page.locator(".this-turn")).to_contain_text(f"{ended.turns[0].cards[0]} on 1, pile A")
    page.get_by_role("slider").press("End")
    expect(tops).to_have_text([str(top) for top in ended.piles])
    page.get_by_role("link", name="Turn 1", exact=True).click()
    expect(page.get_by_role("slider")).to_have_value("1")
    assert_accessible(page)

    plain = as_ada(java_script_enabled=False)
    plain.goto(url)
    expect(plain.locator(f"#turn-{len(ended.turns)}")).to_be_visible()
    expect(plain.locator(".stepper")).to_be_hidden()


def test_a_player_filters_opens_shares_and_revokes(as_ada, visitor, ada, bo):
    evening = Evening(ada.player, bo.player, twists=[TWO_EACH])
    evening.ito()
    evening.ito("lost", clues=["W" * 140, "Warm scones"])
    Evening(ada.player, bo.player, twists=[SECOND], key=2, code="GHJK").ito("abandoned")
    page = as_ada(timezone_id="Asia/Tokyo")

    def check():
        assert_accessible(page)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    page.goto("/history/statistics/")
    check()
    page.goto("/history/")
    page.get_by_text("Filter these games").click()
    check()
    page.get_by_label("Result").select_option("lost")
    page.get_by_label("From").fill("2026-03-15")  # The evening of the 14th in UTC.
    page.get_by_role("button", name="Show games").click()
    expect(page.locator(".past-games time")).to_contain_text(["Mar 15, 2026"])
    expect(page.locator(".past-games > li")).to_have_count(1)
    page.get_by_role("link", name="Ito: Things in a picnic basket").click()
    page.get_by_role("button", name="Make a share link").click()
    link = page.get_by_label("Your link").input_value()
    check()

    friend = visitor()
    friend.goto(link)
    expect(friend.get_by_text("Warm scones")).to_be_visible()
    page.get_by_role("button", name="Revoke the link").click()
    expect(page.get_by_text("no longer works")).to_be_visible()
    friend.reload()
    expect(friend.get_by_role("heading", name="This link does not work")).to_be_visible()
