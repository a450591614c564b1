from playwright.sync_api import expect

from tests.cooprules.accounts.people import PASSWORD
from tests.support.browser import assert_accessible


def test_an_account_from_sign_up_to_deletion_in_a_browser(visitor):
    page = visitor()
    page.goto("/accounts/login/?next=/accounts/")
    assert_accessible(page)
    page.get_by_role("link", name="Create an account").click()
    page.get_by_label("Username").fill("ada")
    password = page.get_by_label("Password", exact=True)
    password.fill("password")
    page.get_by_label("Show password").check()
    expect(password).to_have_attribute("type", "text")
    page.get_by_role("button", name="Create account").click()
    expect(page.get_by_role("alert")).to_contain_text("too common")
    assert_accessible(page)
    password.fill(PASSWORD)
    password.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("ada")
    assert_accessible(page)

    page.get_by_role("link", name="Delete account").click()
    assert_accessible(page)
    page.get_by_label("Your password").fill(PASSWORD)
    page.get_by_label("cannot be undone").check()
    page.get_by_role("button", name="Erase me for good").click()
    expect(page.get_by_text("have been erased")).to_be_visible()


def test_the_back_button_shows_the_next_person_nothing(visitor):
    page = visitor(java_script_enabled=False)
    page.goto("/accounts/signup/?next=/accounts/")
    page.get_by_label("Username").fill("zephyrine")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Create account").click()
    page.get_by_role("button", name="Sign out").click()
    page.wait_for_url("/")
    page.go_back()
    expect(page.get_by_role("heading", level=1)).to_have_text("Sign in")
    assert "zephyrine" not in page.content()
