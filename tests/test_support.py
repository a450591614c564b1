"""The checks that other tests lean on can fail."""

import pytest

from tests.support.browser import assert_accessible

PAGE = """<!doctype html><html lang=en><title>Cards</title><style>{style}</style>
<main><h1>Cards</h1><p>Play them in order.</p>{more}</main>"""
FAINT = "@media (prefers-color-scheme: {}) {{ p {{ color: #ddd }} }}"


@pytest.mark.parametrize(
    ("style", "more", "finding"),
    [
        (FAINT.format("dark"), "", r"(?s)\(dark\).*color-contrast"),
        (FAINT.format("light"), "", r"(?s)\(light\).*color-contrast"),
        ("", "<input>", "label"),
    ],
)
def test_axe_notices_a_fault_that_appears_after_a_clean_look(browser, style, more, finding):
    with browser.new_page() as page:
        page.set_content(PAGE.format(style="", more=""))
        assert_accessible(page)
        page.set_content(PAGE.format(style=style, more=more))
        with pytest.raises(AssertionError, match=finding):
            assert_accessible(page)


def test_a_phone_that_is_lent_again_has_nothing_of_its_last_owner(phones, site):
    phone = phones.lend()
    page = phone.new_page()
    page.goto("/api/me")
    page.evaluate("localStorage.saved = sessionStorage.draft = 'mine'")
    assert phone.cookies()
    phones.take_back(phone)

    assert phones.lend() is phone
    assert page.is_closed()
    assert phone.cookies() == []
    page = phone.new_page()
    page.goto("/healthz")
    assert page.evaluate("localStorage.length + sessionStorage.length") == 0
    page.clock.install()
    phones.take_back(phone)
    assert phone not in phones.idle
