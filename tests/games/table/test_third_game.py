"""A game needs only what docs/architecture.md says: rules, a table, a guide and one line."""

import shutil
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.games.table.moments import MY_CARDS, log
from tests.support import players, table
from tests.support.browser import TV
from tests.support.server import ROOT

LADDER = Path(__file__).with_name("ladder")
PLACES = {
    "rules.py": "games/rules/ladder.py",
    "table.js": "games/static/games/ladder/table.js",
    "table.css": "games/static/games/ladder/table.css",
    "guide.toml": "content/guides/starter/ladder.toml",
}


@pytest.fixture
def site(tmp_path, start_server):
    """A copy of the site, with Ladder added."""
    for folder in ("cooprules", "content", "games", "templates"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "manage.py", tmp_path)
    (tmp_path / "games/static/games/ladder").mkdir()
    for name, place in PLACES.items():
        shutil.copy(LADDER / name, tmp_path / place)
    catalog = tmp_path / "games/rules/catalog.py"
    listed = catalog.read_text().replace("(ito.GAME,", "(ito.GAME, ladder.GAME,")
    catalog.write_text(f"from games.rules import ladder\n{listed}")
    return start_server((sys.executable, "manage.py", "serve", "--port", "{port}"), tmp_path)


def test_a_third_game_is_played_with_a_twist_shown_on_a_tv_and_kept(site, visitor, phone_of):
    page = visitor()
    code = table.host(page, game="ladder", twists=["three"])
    bo = players.Person(site, "Bo").join(code)
    tv = phone_of(bo, "tv/", viewport=TV)
    table.deal([page])
    mine, theirs = table.hand(page), bo.game["hand"]
    assert len(mine) == len(theirs) == 3
    table.stage(tv, "playing")
    expect(tv.locator(MY_CARDS)).to_have_count(0)
    thread = "row => getComputedStyle(row, '::before').content"  # From Ito's stylesheet.
    assert page.locator(".row").evaluate(thread) == "none"

    for card in sorted(mine + theirs):
        if card in mine:
            table.hand_card(page, card).click()
        else:
            bo.do("play", card=card)
        expect(log(tv)).to_contain_text(f"laid {card}.")
    expect(table.prompt(tv)).to_have_text("You all win")

    page.get_by_role("link", name="See the recap").click()
    expect(page).to_have_title("Ladder: Won · Cooprules")
    for path in ("/history/", "/history/statistics/", "/history/export.csv", "/games/ladder/"):
        text = bo.http.get(path).raise_for_status().text
        assert "Ladder" in text
        assert "Three each" in text
    assert "Traceback" not in site.log
