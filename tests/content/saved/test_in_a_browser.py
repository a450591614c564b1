from playwright.sync_api import expect

from content.guides.models import Twist
from content.saved import shelf
from content.saved.models import SavedItem, key_of
from tests.cooprules.accounts.people import PASSWORD, account
from tests.support.browser import assert_accessible
from tests.support.programs import until

SCRIPT = "</textarea><img src=x onerror=hit=1>"


def save(page, slug, note):
    page.goto("/games/the-game/twists/")
    card = page.locator(f"#{slug}")
    card.get_by_role("button", name="Save The Game").click()
    card.locator("summary").click()
    card.get_by_role("textbox").fill(note)
    card.get_by_role("button", name="Save note").click()
    expect(card.get_by_role("status")).to_have_text("Note saved.")
    return card


def sign_in(page, then="/saved/"):
    page.goto(f"/accounts/login/?next={then}")
    page.fill("[name=login]", "ada")
    page.fill("[name=password]", PASSWORD)
    page.press("[name=password]", "Enter")
    page.wait_for_url(lambda url: "login" not in url)


def shelved(page):
    return page.locator("#shelf > li:visible")


def test_a_guest_saves_reloads_and_is_told_where_it_is_kept(visitor):
    page = visitor()
    page.goto("/games/ito/")
    page.get_by_role("button", name="Save Ito").click()
    card = save(page, "expert", SCRIPT)
    page.reload()
    expect(card.get_by_role("textbox")).to_have_value(SCRIPT)
    expect(card).to_contain_text("Kept on this device only. Clearing site data removes it.")

    page.goto("/saved/")
    expect(shelved(page).locator("h2")).to_have_text(["Ito", "Expert"])
    assert_accessible(page)
    assert not SavedItem.objects.exists()

    page.once("dialog", lambda dialog: dialog.dismiss())
    page.get_by_role("button", name="Remove The Game: Expert").click()
    page.get_by_role("button", name="Remove Ito").click()
    page.reload()
    expect(shelved(page).locator("h2")).to_have_text(["Expert"])


def test_a_guests_note_outlives_its_twist(visitor):
    page = visitor()
    Twist.objects.filter(slug="expert").update(name=SCRIPT)
    save(page, "expert", "Still mine")
    Twist.objects.filter(slug="expert").delete()
    page.goto("/saved/")
    expect(shelved(page).locator("h2")).to_have_text(f"The Game: {SCRIPT}")
    expect(shelved(page).get_by_role("textbox")).to_have_value("Still mine")


def test_signing_in_merges_losing_none_and_signing_out_leaves_nothing(visitor):
    account()
    laptop, phone = visitor(), visitor()
    sign_in(laptop)
    save(laptop, "expert", "From the laptop")
    save(phone, "expert", "From the phone")
    save(phone, "on-fire", SCRIPT)

    sign_in(phone)
    expect(shelved(phone)).to_have_count(2)
    laptop.goto("/saved/")
    for page in (phone, laptop):
        notes = shelved(page).get_by_role("textbox")
        expect(notes.first).to_have_value("From the laptop\n\nFrom the phone")
        expect(notes.last).to_have_value(SCRIPT)
    assert_accessible(laptop)

    phone.goto("/accounts/logout/")
    phone.get_by_role("button", name="Sign out").click()
    expect(phone.get_by_role("link", name="Sign in").first).to_be_visible()
    while not phone.url.endswith("/saved/"):
        phone.go_back()
    expect(phone.get_by_text("Nothing saved yet")).to_be_visible()
    assert "From the" not in phone.evaluate("JSON.stringify(localStorage)")


def test_signing_up_carries_a_guests_items_to_their_other_devices(visitor):
    phone, laptop = visitor(), visitor()
    save(phone, "expert", "From before the account")
    phone.goto("/accounts/signup/")
    phone.fill("[name=username]", "ada")
    phone.fill("[name=password1]", PASSWORD)
    phone.press("[name=password1]", "Enter")
    until(SavedItem.objects.exists)
    sign_in(laptop)
    expect(shelved(laptop).get_by_role("textbox")).to_have_value("From before the account")


def test_a_merge_whose_answer_is_lost_resumes_and_adds_the_note_once(visitor):
    shelf.keep(account(), key_of(Twist.objects.get(slug="expert")), "Expert", "Old")
    page = visitor()
    save(page, "expert", "New")
    page.route("**/saved/change/", lambda route: (route.fetch(), route.abort()))
    sign_in(page)
    expect(page.locator("#left_behind")).to_contain_text("New")
    page.unroute("**/saved/change/")
    page.goto("/")
    until(lambda: page.evaluate("Object.keys(localStorage).every(k => !k.includes('saved'))"))
    assert SavedItem.objects.get().note == "Old\n\nNew"


def test_a_note_that_could_not_be_saved_says_so_and_stays_in_its_box(visitor):
    account()
    page = visitor()
    sign_in(page)
    card = save(page, "expert", "First")
    page.context.set_offline(True)
    card.get_by_role("textbox").fill("Second")
    card.get_by_role("button", name="Save note").click()
    expect(card.get_by_role("status")).to_contain_text("Not saved")
    page.context.set_offline(False)
    card.get_by_role("button", name="Save note").click()
    expect(card.get_by_role("status")).to_have_text("Note saved.")
    assert SavedItem.objects.get().note == "Second"
