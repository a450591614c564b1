"""The pages of lists and of moderation, with awkward text in them, on a phone."""

from playwright.sync_api import expect

from tests.content.categories.making import (
    account,
    add_category,
    browsing_as,
    make_list,
    moderator,
    sign_in,
)
from tests.content.moderation.queueing import QUEUE, decide, drawn, report, say, submit, suggest
from tests.support.browser import assert_accessible

SCRIPT = "<img src=x onerror=alert(1)>"
PASTED = f"subject\tlow\thigh\tnotes\n{SCRIPT}\tShy\tBold\nSnacks\tDull\tThrilling\nBroken\t\tBold"


def check(page):
    assert page.locator('img[src="x"]').count() == 0
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
    assert_accessible(page)


def preview(page, address):
    page.goto(address)
    page.get_by_label("Or paste from a spreadsheet").fill(PASTED)
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_role("region", name="Faulty rows")).to_contain_text("Broken")


def test_the_pages_of_lists_are_accessible_and_fit_a_phone(visitor):
    ada = account()
    own = make_list(
        "Snacks", SCRIPT + "x" * 100, owner=ada, name=SCRIPT, state="public", tags=SCRIPT
    )
    decide(
        browsing_as(moderator()), "reject", suggest(browsing_as(ada), subject=SCRIPT), reason=SCRIPT
    )
    page = sign_in(visitor(), ada)
    for address in (
        "/lists/?q=img",
        own.get_absolute_url(),
        "/lists/mine/",
        f"/lists/mine/{own.slug}/",
        "/lists/suggest/",
        "/lists/sent/",
        f"/games/ito/draw/?list={own.slug}",
    ):
        page.goto(address)
        check(page)
    preview(page, f"/lists/mine/{own.slug}/import/")
    check(page)


def test_the_moderators_pages_are_accessible_and_fit_a_phone(visitor):
    ada, public = account(), make_list("Snacks")
    report(say(SCRIPT, ada), SCRIPT)
    report(drawn(add_category(public, SCRIPT)))
    suggest(browsing_as(ada), subject=SCRIPT)
    entry = submit(browsing_as(ada), make_list("Snacks", SCRIPT, owner=ada, name=SCRIPT))
    page = sign_in(visitor(), moderator())
    for address in (QUEUE, f"{QUEUE}{entry.pk}/"):
        page.goto(address)
        check(page)
    preview(page, f"/admin/categories/categorylist/{public.pk}/import/")
    check(page)


def test_a_moderator_clears_the_queue_in_bulk_and_undoes_one_step(visitor):
    phrases = [say("First"), say("Second")]
    for phrase in phrases:
        report(phrase)
    page = sign_in(visitor(), moderator())
    page.goto("/admin/")
    page.get_by_role("link", name="2 entries are waiting in the queue").click()
    page.get_by_label("Tick all").check()
    page.get_by_label("For the ticked entries").select_option("hide")
    page.get_by_role("button", name="Apply").click()
    expect(page.get_by_text("Nothing is waiting")).to_be_visible()
    page.get_by_role("navigation", name="Queue").get_by_role("link", name="Audit log").click()
    page.get_by_role("row", name="Second").get_by_role("button", name="Undo").click()
    expect(page.get_by_text("Undone.")).to_be_visible()
    for phrase in phrases:
        phrase.refresh_from_db()
    assert [phrase.hidden for phrase in phrases] == [True, False]


def test_categories_for_real_cards_are_drawn_without_javascript(visitor):
    page = visitor(java_script_enabled=False)
    page.goto("/games/ito/draw/")
    subjects = page.get_by_role("heading", level=2)
    first = subjects.all_inner_texts()
    page.get_by_role("button", name="Draw two more").click()
    expect(subjects.first).not_to_have_text(first[0])
    assert len({*first, *subjects.all_inner_texts()}) == 4
