import pytest
from django.test import Client
from hypothesis import given
from hypothesis import strategies as st

from content.guides.models import Twist
from content.saved import shelf
from content.saved.models import SavedItem, key_of
from cooprules.accounts import exports
from cooprules.accounts.models import Player
from tests.cooprules.accounts.people import account, device


@pytest.fixture
def ada(db):
    account()
    return device()


@pytest.fixture
def expert(db):
    return Twist.objects.get(slug="expert")


def send(client, **fields):
    item = {"key": "twist-1", "title": "A twist"}
    return client.post("/saved/change/", item | fields, headers={"Accept": "application/json"})


def notes():
    return list(SavedItem.objects.values_list("note", flat=True))


def test_a_plain_form_saves_a_twist_and_its_note_shows_on_its_card(ada, expert):
    fields = {"key": key_of(expert), "title": "Expert", "note": "Won on a Tuesday"}
    assert "Won on a Tuesday" in ada.post("/saved/change/", fields, follow=True).text
    card = device().get("/games/the-game/twists/")
    assert "Won on a Tuesday" in card.text
    assert "no-store" in card["Cache-Control"]


def test_a_note_is_private(ada, expert):
    send(ada, key=key_of(expert), note="Private words")
    account("bo", is_staff=True, is_superuser=True)
    for other in (Client(), device("bo")):
        send(other, key=key_of(expert), based_on="Private words", remove="")
        for url in ("/saved/", "/games/the-game/twists/"):
            assert "Private words" not in other.get(url).text
    assert notes() == ["Private words"]


def test_a_note_is_replaced_only_by_someone_who_saw_it(ada):
    send(ada, note="one\r\ntwo")
    assert send(ada, note="phone", based_on="one\r\ntwo").json()["note"] == "phone"
    assert send(ada, note="laptop", based_on="one\r\ntwo").json()["note"] == "phone\n\nlaptop"
    assert send(ada, remove="", based_on="laptop").status_code == 400
    assert send(ada).json()["note"] == "phone\n\nlaptop"
    assert send(ada, remove="", based_on="phone\n\nlaptop").json()["note"] is None
    assert notes() == []


@given(*[st.text("ab \n", max_size=8).map(str.strip)] * 2)
def test_joining_two_notes_loses_neither_and_can_be_repeated(kept, other):
    joined = shelf.both(kept, other)
    assert kept in joined
    assert other in joined
    assert shelf.both(joined, other) == joined


@pytest.mark.parametrize("gone", ["deleted", "unpublished"])
def test_a_note_outlives_its_twist(ada, expert, gone):
    send(ada, key=key_of(expert), title="Expert", note="Still mine")
    Twist.objects.filter(pk=expert.pk).update(published=False, name="Draft name")
    if gone == "deleted":
        expert.delete()
    page = ada.get("/saved/").text
    assert "Still mine" in page
    assert "no longer on the site" in page
    assert "Draft name" not in page


@pytest.mark.parametrize(
    "bad",
    [{"key": "room-1"}, {"key": "twist-" + "9" * 40}, {"note": "\0"}, {"note": "a" * 20_001}],
)
def test_bad_input_is_refused_with_a_reason_and_changes_nothing(ada, bad):
    send(ada, note="Kept")
    answer = send(ada, based_on="Kept", **bad)
    assert (answer.status_code, len(answer.json()["problems"])) == (400, 1)
    assert notes() == ["Kept"]


def test_past_the_limits_nothing_is_cut_short(ada, monkeypatch):
    monkeypatch.setattr(shelf, "MOST_ITEMS", 1)
    send(ada, note="a" * 15_000)
    assert "too long" in send(ada, note="b" * 15_000).text
    assert "Remove something" in send(ada, key="twist-2").text
    assert notes() == ["a" * 15_000]


def test_someone_signed_out_meanwhile_gets_their_words_back(db, client):
    answer = client.post("/saved/change/", {"key": "twist-1", "title": "A", "note": "My words"})
    assert answer.status_code == 403
    assert "My words" in answer.text
    assert notes() == []


def test_saved_items_are_in_the_export_and_go_with_the_account(ada):
    send(ada, note="Mine")
    player = Player.objects.get(user__username="ada")
    assert [(row["title"], row["note"]) for row in exports.sections["saved"](player)] == [
        ("A twist", "Mine")
    ]
    assert list(exports.sections["saved"](Player.objects.create())) == []
    player.user.delete()
    assert notes() == []
