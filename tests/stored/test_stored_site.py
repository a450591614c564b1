"""A site stored by the first release still opens, and its games can be played to the end.

Every later version must pass this. The fixture is never remade after release: when this fails,
write a migration. To cover a new kind of data, add a second fixture beside it.
"""

import gzip
import html
import json
import sqlite3
from contextlib import ExitStack, closing

import pytest

from cooprules.datafolder import DATABASE
from tests.stored.fixture import DUMP, EXPECTED, site_in
from tests.support.players import Person, finish_ito, finish_the_game
from tests.support.services import Postgres

pytestmark = pytest.mark.xdist_group("stored")  # Each site is upgraded only once.
STORED = json.loads(EXPECTED.read_text("utf-8"))
FINISH = {"ito": finish_ito, "the-game": finish_the_game}


@pytest.fixture(
    scope="module", params=["sqlite", pytest.param("postgresql", marks=pytest.mark.services)]
)
def upgraded(request, tmp_path_factory):
    """On PostgreSQL, the site is moved as it was stored, and migrated there."""
    folder = tmp_path_factory.mktemp("stored")
    with closing(sqlite3.connect(folder / DATABASE)) as database:
        database.executescript(gzip.decompress(DUMP.read_bytes()).decode())
    site = site_in(folder)
    with ExitStack() as running:
        if request.param == "postgresql":
            site.env["DATABASE_URL"] = running.enter_context(Postgres(fsync="off")).url
            site.do("move_from_sqlite")
            (folder / DATABASE).unlink()
        running.callback(site.stop)
        server = site.serve()
        yield server
    assert "Traceback" not in server.log, server.log


def returning(server, name, code=None):
    """Someone whose browser still has its cookie, or a stranger if there is no name."""
    person = Person(server, name)
    if name:
        person.http.cookies.set("sessionid", STORED["cookies"][name], domain="127.0.0.1")
    person.code = code
    return person


def narrowed(found, stored):
    """`found`, without the fields that later versions have added."""
    if isinstance(found, dict) and isinstance(stored, dict):
        return {key: narrowed(found[key], stored[key]) for key in stored if key in found}
    if isinstance(found, list) and isinstance(stored, list) and len(found) == len(stored):
        return [narrowed(*pair) for pair in zip(found, stored, strict=True)]
    return found


def history(person):
    return person.http.get("/api/history").json()["games"]


@pytest.mark.parametrize("page", STORED["pages"], ids=lambda page: f"{page['who']}:{page['path']}")
def test_each_page_shows_what_it_did_and_no_more(upgraded, page):
    answer = returning(upgraded, page["who"]).http.get(page["path"], follow_redirects=True)
    text = html.unescape(answer.text)
    assert answer.status_code == page["status"]
    assert [words for words in page["shows"] if words not in text] == []
    assert [words for words in page["hides"] if words in text] == []


def test_a_password_still_signs_in(upgraded):
    device = returning(upgraded, None)
    device.post("/accounts/login/", data=STORED["account"])
    assert device.http.get("/api/me").json()["username"] == STORED["account"]["login"]


@pytest.mark.parametrize("name", STORED["history"])
def test_finished_games_are_as_they_were(upgraded, name):
    person, stored = returning(upgraded, name), STORED["history"][name]
    found = {game["url"]: game for game in history(person)}
    assert [narrowed(found[game["url"]], game) for game in stored] == stored
    assert {person.http.get(game["url"]).status_code for game in stored} == {200}


@pytest.mark.parametrize("kind", FINISH)
def test_a_game_in_mid_turn_is_as_it_was_left_and_plays_to_the_end(upgraded, kind):
    table = STORED["tables"][kind]
    people = {name: returning(upgraded, name, table["code"]) for name in table["views"]}
    resent = table["last"]["command"]
    assert people[table["last"]["who"]].do(**resent)["ack"] == resent["id"]
    for name, stored in table["views"].items():
        assert narrowed(people[name].view(), stored) == stored
        people[name].id = stored["you"]

    outcome = FINISH[kind](list(people.values()))["outcome"]

    assert outcome in ("won", "lost")
    for person in people.values():
        games = {(game["room"], game["number"]): game for game in history(person)}
        game = games[table["code"], table["views"][person.name]["deal"]["number"]]
        assert game["outcome"] == outcome
        assert person.http.get(game["url"]).status_code == 200
