import pytest
from django.test import Client

from games.live import limits


def post(client, path, **body):
    return client.post(path, body, "application/json")


@pytest.fixture
def room(db, client):
    code = post(client, "/api/rooms", name="Ada", game="the-game").json()["code"]
    return f"/api/rooms/{code}"


def test_an_address_gets_only_so_many_seats(room, settings):
    settings.RATE_LIMIT_SCALE = 2 / limits.NEW_SEATS.count
    statuses = [post(Client(), f"{room}/join", name="Bo").status_code for _ in range(3)]
    assert statuses == [200, 200, 429]


def test_a_player_gets_only_so_many_reports(room, client, settings):
    settings.RATE_LIMIT_SCALE = 2 / limits.REPORTS.count
    assert [post(client, f"{room}/reports", ref=1).status_code for _ in range(3)] == [200, 200, 429]


def test_a_player_may_ask_for_only_so_many_hints(room, client, settings):
    settings.RATE_LIMIT_SCALE = 2 / limits.HINTS.count
    codes = [post(client, f"{room}/hint").json()["code"] for _ in range(3)]
    assert codes == ["no_hints", "no_hints", "rate_limited"]


def test_a_pasted_link_works_as_a_code(room, client):
    code = room.rpartition("/")[2]
    found = client.get("/join/", {"code": f" https://games.example.org/r/{code.lower()}/?x=1 "})
    assert found.headers["location"] == f"/r/{code}/"
