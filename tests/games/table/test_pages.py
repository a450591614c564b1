"""The pages that lead to a table."""

import pytest
from django.test import Client

from games.live.models import Room

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def room(client):
    return client.post("/host/", {"name": "Ada", "game": "ito"}).url


def test_a_code_works_in_lower_case_with_spaces_or_dashes_or_inside_a_link(room):
    code = room.split("/")[2]
    for typed in (code.lower(), f" {code[:4]} {code[4:]} ", "-".join(code), f"http://a.test{room}"):
        assert Client().get("/join/", {"code": typed}).url == room
    assert Client().get(room.lower()).url == room


@pytest.mark.parametrize("typed", ["", "BCDFGHJK", "\x00", "x" * 5000])
def test_a_wrong_code_is_explained_beside_its_field(client, typed):
    answer = client.get("/join/", {"code": typed})
    assert answer.status_code in (400, 404)
    assert "field-error" in answer.text


@pytest.mark.parametrize("name", ["", "  ", "\u200b", "A\x00", "x" * 31])
def test_a_bad_name_opens_no_room_and_keeps_the_choices(client, name):
    answer = client.post("/host/", {"name": name, "game": "the-game", "twist-the-game": "expert"})
    assert answer.status_code == 400
    assert 'value="expert" checked' in answer.text
    assert not Room.objects.exists()


def test_only_the_chosen_games_twists_count(client):
    form = {"name": "Ada", "game": "the-game", "twist-ito": "everyday-objects"}
    assert client.post("/host/", form).status_code == 302
    refused = client.post("/host/", {**form, "twist-the-game": "everyday-objects"})
    assert "This game has no such twist." in refused.text


def test_the_last_name_used_is_offered_again(client, room):
    assert 'value="Ada"' in client.get("/host/").text


def test_a_rooms_pages_are_neither_cached_nor_indexed(client, room):
    for visitor in (client, Client()):
        for path in (room, f"{room}tv/", "/host/", "/join/", "/r/BCDFGHJK/"):
            answer = visitor.get(path)
            assert "no-store" in answer["Cache-Control"]
            assert '<meta name="robots" content="noindex">' in answer.text


def test_opening_a_link_takes_no_seat_and_practice_needs_a_post(client, room):
    seq = Room.objects.get().seq
    for path in (room, f"{room}tv/", f"{room}qr.svg"):
        assert Client().get(path).status_code == 200
    assert client.get("/practise/").status_code == 405
    assert Room.objects.get().seq == seq


@pytest.mark.parametrize(
    ("host", "warns"),
    [("localhost:8000", True), ("[::1]:8000", True), ("0.0.0.0", True), ("192.168.1.4", False)],
)
def test_only_an_address_that_other_phones_cannot_reach_is_warned_of(client, room, host, warns):
    assert client.get(room, headers={"host": host}).context["page"]["loopback"] is warns
