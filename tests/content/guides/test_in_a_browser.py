import pytest
from playwright.sync_api import expect

from content.guides.models import Guide, Question, Section, Twist
from tests.content.guides.editors import address, editor_in, other_game
from tests.support.browser import LAPTOP, assert_accessible

SCRIPT = "\"'></title></textarea><script>hit=1</script><img src=x onerror=hit=1>"


@pytest.mark.parametrize(
    "url",
    [
        "/",
        "/?q=backward&players=x",
        "/?q=zzz",
        "/games/ito/",
        "/games/the-game/",
        "/games/ito/twists/",
        "/games/the-game/twists/",
        "/nowhere/",
    ],
)
def test_a_page_fits_a_phone_and_axe_finds_nothing(visitor, url):
    page = visitor()
    page.goto(url)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert_accessible(page)


def test_axe_finds_nothing_on_the_editors_pages(visitor):
    # axe inlines the admin's imported stylesheets, which the content security policy forbids.
    page = editor_in(visitor(viewport=LAPTOP, bypass_csp=True))
    guide, twist = Guide.objects.first(), Twist.objects.first()
    for url in (
        "/admin/",
        "/admin/guides/twist/",
        address(guide),
        address(twist),
        address(twist, "history"),
    ):
        page.goto(url)
        assert_accessible(page)


def test_a_reader_with_no_javascript_finds_a_rule(visitor):
    page = visitor(java_script_enabled=False)
    page.goto("/")
    page.get_by_label("Players").fill("4")
    page.get_by_label("Search rules and twists").fill("backward")
    page.get_by_role("button", name="Find").click()
    page.get_by_role("link", name="The backward step").click()
    expect(page.get_by_role("heading", name="The backward step")).to_be_in_viewport()
    expect(page.get_by_role("button", name="Save")).to_have_count(0)


def test_a_printed_guide_has_every_answer_in_black_and_no_buttons(visitor):
    page = visitor(color_scheme="dark")
    page.goto("/games/the-game/")
    page.emulate_media(media="print")
    expect(page.get_by_text("the 89 can still step back")).to_be_visible()
    expect(page.get_by_text("the 89 can still step back")).to_have_css("color", "rgb(0, 0, 0)")
    expect(page.locator("nav:visible, button:visible, .button:visible")).to_have_count(0)


def test_a_script_typed_into_any_field_stays_text(visitor):
    guide = other_game(name=SCRIPT, summary=SCRIPT, players_note=SCRIPT, twists_intro=SCRIPT)
    words = {"name": SCRIPT, "origin_note": SCRIPT, "origin": "house", "published": True}
    body = f"{SCRIPT}\n\n[link](javascript:hit=1)\n\n```row {SCRIPT}\n7 {SCRIPT}\n```"
    common = {"guide": guide, "slug": "a", "body": body, **words}
    texts = [
        guide,
        Section.objects.create(**common),
        Question.objects.create(**common),
        Twist.objects.create(summary=SCRIPT, **common),
    ]
    # With the content security policy off, only the escaping stands in a script's way.
    page = editor_in(visitor(bypass_csp=True))
    here = guide.get_absolute_url()
    for url in [
        "/",
        f"/?q={SCRIPT}",
        here,
        f"{here}twists/",
        f"{here}rules/",
        *map(address, texts),
    ]:
        page.goto(url)
        assert "<script>hit=1</script>" in page.inner_text("body"), url
        assert page.locator("img[src=x], a[href^=javascript]").count() == 0, url
        assert page.evaluate("window.hit") is None, url
