import gzip
import re
from urllib.parse import urljoin

import pytest
from django.conf import settings
from django.contrib.staticfiles import finders
from django.db import connection
from django.test.utils import CaptureQueriesContext

from content.guides import difficulty, registry
from content.guides.models import Guide, Question, Section, Twist
from content.guides.playable import published_twists
from tests.content.guides.editors import other_game
from tests.cooprules.accounts.people import account

pytestmark = pytest.mark.django_db

LABELS = {
    "ito": {
        "two-numbers-each": "Published, adapted",
        "one-example-only": "House suggestion",
        "second-category": "House suggestion",
        "reverse-the-scale": "House suggestion",
        "everyday-objects": "House suggestion",
    },
    "the-game": {
        "publishers-rules": "Published",
        "expert": "Published",
        "expert-small-hands": "Published",
        "on-fire": "Published, adapted",
    },
}
PAGES = ["/", "/?q=card", "/games/ito/", "/games/ito/twists/", "/games/ito/rules/", "/saved/"]


@pytest.mark.parametrize(
    ("game", "credits"),
    [("ito", ["Arclight", "Arcane Wonders"]), ("the-game", ["Steffen Benndorf", "NSV"])],
)
def test_a_guide_opens_with_the_quick_version_and_ends_with_its_credits(client, game, credits):
    page = client.get(f"/games/{game}/").text
    assert re.findall("<h2>(.*?)</h2>", page)[0] == "The quick version"
    about = page[page.index("<h2>About this guide") :]
    assert all(words in about for words in [*credits, "unofficial", "Find another game"])


@pytest.mark.parametrize("game", LABELS)
def test_each_twist_has_its_anchor_label_main_rules_and_play_button(client, game):
    page = client.get(f"/games/{game}/twists/").text
    cards = dict(re.findall(r'<article id="(.*?)"(.*?)</article>', page, re.S))
    assert list(cards) == list(LABELS[game])
    for slug, label in LABELS[game].items():
        assert f">{label}</span>" in cards[slug]
        assert f'href="/games/{game}/"' in cards[slug]
        assert f'href="/host/?game={game}&amp;twist={slug}"' in cards[slug]


def test_every_link_between_the_guides_lands_on_its_anchor(client):
    for url in ["/", *(f"/games/{game}/{page}" for game in LABELS for page in ("", "twists/"))]:
        for link in set(re.findall(r'href="(/games/[^"]*|/?#[^"]*)"', client.get(url).text)):
            path, _, anchor = urljoin(url, link).partition("#")
            target = client.get(path)
            assert target.status_code == 200, link
            assert not anchor or f'id="{anchor}"' in target.text, link


def test_a_game_with_no_live_table_offers_no_room(client):
    guide = other_game()
    Twist.objects.create(guide=guide, name="Hum", slug="hum", origin="house", published=True)
    for url in ("/games/quiet-stack/", "/games/quiet-stack/twists/"):
        page = client.get(url).text
        assert "Hum" in page
        assert "game=quiet-stack" not in page


@pytest.mark.parametrize("model", [Section, Question, Twist])
def test_readers_never_see_a_draft(client, model):
    model.objects.create(guide=Guide.objects.get(slug="ito"), name="Secret card", slug="secret")
    for url in [*PAGES, "/games/ito/?preview", "/games/ito/twists/?preview"]:
        assert "Secret card" not in client.get(url).text


def test_an_unpublished_guide_takes_its_twists_with_it(client):
    Guide.objects.filter(slug="ito").update(published=False)
    for page in ("", "?preview", "twists/", "rules/"):
        assert client.get(f"/games/ito/{page}").status_code == 404
    for url in ("/", "/?q=reverse", "/saved/", "/sitemap.xml"):
        assert not re.search("/games/ito/(?!draw/)", client.get(url).text)
    assert published_twists("ito") == []


def test_rooms_get_the_twists_in_order_from_one_query(django_assert_num_queries):
    Twist.objects.filter(slug="on-fire").update(position=1)
    Twist.objects.filter(slug="expert").update(published=False)
    with django_assert_num_queries(1):
        slugs = [twist.slug for twist in published_twists("the-game")]
    assert slugs == ["on-fire", "publishers-rules", "expert-small-hands"]


def test_the_rules_for_a_room_are_a_fragment_whose_links_keep_the_table_open(client):
    fragment = client.get("/games/the-game/rules/").text
    assert "The backward step" in fragment
    assert not re.search("<html|<h1|<h2|What you need| id=", fragment)
    assert fragment.count("<a ") == fragment.count('target="_blank"') > 1


def test_the_guide_shows_the_win_rate_of_each_measured_rule_set(client, monkeypatch):
    def rate(options, players):
        return None if options.get("on_fire") or players == 1 else 0.41 if options else 0.87

    monkeypatch.setitem(registry.win_rates, "the-game", rate)
    table = client.get("/games/the-game/").text.split('class="win-rates"')[1].split("</table>")[0]
    assert (table.count("87%"), table.count("41%"), table.count("No figure")) == (4, 12, 4)
    assert "On Fire" not in table
    assert "How hard" not in client.get("/games/ito/").text


def test_a_twist_whose_option_the_game_has_dropped_does_not_break_the_guide(client):
    Twist.objects.filter(slug="on-fire").update(options={"dropped": True})
    table = client.get("/games/the-game/").text.split('class="win-rates"')[1].split("</table>")[0]
    assert "Expert" in table
    assert "On Fire" not in table


def test_a_rare_win_does_not_read_as_impossible():
    rates = [difficulty.percentage(rate) for rate in (0.001, 0.126, 0.999)]
    assert rates == ["<1%", "13%", ">99%"]


def test_search_engines_get_the_guides_and_not_the_tables(client):
    listed = re.findall("<loc>http://testserver(.*?)</loc>", client.get("/sitemap.xml").text)
    ours = ["/", *(f"/games/{game}/{page}" for game in LABELS for page in ("", "twists/"))]
    assert listed == [*ours, "/lists/", "/games/ito/draw/"]
    titles = set()
    for url in ours:
        page = client.get(url).text
        assert '<meta name="robots" content="index">' in page
        assert f'property="og:url" content="http://testserver{url}"' in page
        assert finders.find(
            re.search(f'og:image" content=".*?{settings.STATIC_URL}(.*?)"', page)[1]
        )
        titles.add(re.search('og:title" content="(.+?)"', page)[1])
    assert len(titles) == len(ours)
    robots = client.get("/robots.txt").text.splitlines()
    assert {"Disallow: /r/", "Disallow: /history/"} < set(robots)
    assert "Sitemap: http://testserver/sitemap.xml" in robots
    assert 'content="noindex"' in client.get("/saved/").text


@pytest.mark.parametrize("signed_in", [False, True])
def test_the_number_of_queries_does_not_grow_with_the_content(client, signed_in):
    def queries():
        counts = []
        for url in PAGES:
            client.get(url)
            with CaptureQueriesContext(connection) as made:
                assert client.get(url).status_code == 200
            counts.append(len(made))
        return counts

    if signed_in:
        client.force_login(account())
    before = queries()
    common = {"guide": Guide.objects.get(slug="ito"), "origin": "house", "published": True}
    for model in (Section, Question, Twist):
        model.objects.bulk_create(model(name="A card", slug=f"n{n}", **common) for n in range(20))
    other_game()
    assert queries() == before


@pytest.mark.parametrize("url", ["/games/ito/", "/games/the-game/", "/games/the-game/twists/"])
def test_a_guide_weighs_under_60_kb_and_loads_nothing_from_elsewhere(visitor, site, url):
    page, loaded = visitor(first_visit=True), []
    page.on("response", lambda response: loaded.append(response))
    page.goto(url, wait_until="networkidle")
    assert all(each.url.startswith(site.url) and each.ok for each in loaded)
    assert {"stylesheet", "script"} < {each.request.resource_type for each in loaded}
    assert sum(len(gzip.compress(each.body())) for each in loaded) <= 60_000
