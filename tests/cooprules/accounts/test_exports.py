import json
import tracemalloc

import pytest

from content.phrases.models import Phrase
from cooprules.accounts import exports
from tests.cooprules.accounts import people

pytestmark = pytest.mark.django_db


def download(client):
    response = client.get("/accounts/export.json")
    assert response["Content-Disposition"].startswith("attachment")
    return json.loads(b"".join(response.streaming_content))


def test_a_guest_gets_every_section_and_only_their_own_words():
    client, guest = people.guest("さくら")
    mine = '"quoted"\n</script> 🐘'
    for number, (author, text) in enumerate([(guest, mine), (people.guest()[1], "Not mine")]):
        Phrase.objects.create(room_key=1, number=number, kind="chat", text=text, author=author)
    data = download(client)
    assert data.keys() == {"format", "player", *exports.sections}
    assert (data["player"]["name"], data["player"]["account"]) == ("さくら", None)
    assert [row["text"] for row in data["words"]] == [mine]


def test_an_account_gets_its_details_but_no_secret():
    user = people.account(email="ada@example.org")
    client = people.device()
    data = download(client)
    assert data["player"]["account"]["email"] == "ada@example.org"
    assert user.password not in str(data)
    assert people.key(client) not in str(data)


def test_a_large_export_is_never_in_memory(monkeypatch):
    client, _ = people.guest()
    download(client)
    rows = ({"number": number, "text": "x" * 2000} for number in range(10_000))
    monkeypatch.setitem(exports.sections, "many", lambda player: rows)
    tracemalloc.start()
    try:
        size = sum(map(len, client.get("/accounts/export.json").streaming_content))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert size > 20_000_000
    assert peak < size / 10
