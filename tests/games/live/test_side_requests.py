"""Hints, reports and the choice of categories."""

from content.moderation.models import Entry
from content.phrases.models import Phrase
from cooprules.accounts.models import Player
from tests.content.categories.making import make_list
from tests.games.live.tables import chat_of, key_of, seen_by, under_way
from tests.support.players import Person, gather


def hint(person):
    return person.post(f"/api/rooms/{person.code}/hint")


def report(person, ref, reason=""):
    return person.post(f"/api/rooms/{person.code}/reports", {"ref": ref, "reason": reason})


def test_a_hint_needs_the_hosts_leave_and_your_own_turn_and_can_be_played(site):
    ada, bo, _ = under_way(site, "the-game")
    assert hint(ada).json()["code"] == "no_hints"
    ada.do("configure", hints=True)
    assert (hint(bo).status_code, hint(bo).json()["code"]) == (409, "not_your_turn")
    seen, advice = seen_by(ada)["seq"], hint(ada).json()
    assert advice["reason"]
    for card, pile in advice["plays"]:
        ada.do("play", card=card, pile=pile, seen=seen)
    assert ada.do("end_turn")["game"]["turn"] == bo.id


def test_a_hint_is_answered_before_a_solo_game_begins_and_refused_with_no_such_game(site):
    (ada,) = gather(site, "the-game", ["publishers-rules"], names=["Ada"])
    ada.do("configure", hints=True)
    assert hint(ada).status_code == 409
    ada.do("start")
    assert len(hint(ada).json()["plays"]) >= 2
    Person(site, "Bo").join(ada.code)
    ada.do("abandon")
    assert hint(ada).status_code == 409
    ada.do("setup", game="ito")
    ada.do("start")
    assert hint(ada).json()["code"] == "no_hints"


def test_reported_words_reach_the_queue_once_and_vanish_from_open_sockets_when_hidden(site):
    ada, bo = gather(site, sockets=True)
    ref = bo.do("chat", text="Something rude")["chat"][-1]["ref"]
    assert report(ada, ref, "Rude\0").status_code == report(ada, ref).status_code == 200
    entry = Entry.objects.get()
    assert (entry.evidence, entry.reports.count()) == ("Something rude", 1)
    for bad in (0, -1, ref + 1, 10**30, "1", None):
        assert report(ada, bad).status_code == 400

    Phrase.objects.filter(pk=entry.phrase_key).hide()
    assert chat_of(bo.do("chat", text="Sorry")) == [None, "Sorry"]
    assert "Something rude" not in str(seen_by(ada))


def test_only_the_owner_sees_their_private_lists_until_one_is_chosen(site):
    ada, bo = gather(site)
    owner = Player.objects.get(membership__room=key_of(ada), membership__standing="owner")
    own = make_list("Our teachers", "Our trips", owner=owner)

    def private(person):
        lists = person.http.get(f"/api/rooms/{person.code}/categories").json()["lists"]
        return [each["id"] for each in lists if each["private"]]

    assert (private(ada), private(bo)) == ([own.pk], [])
    ada.do("configure", filters={"lists": [own.pk]})
    assert private(bo) == [own.pk]

    thief, _ = gather(site, names=("Zed", "Yan"))
    thief.do("configure", filters={"lists": [own.pk]})
    assert private(thief) == []
    assert thief.send("start")["code"] == "too_few_categories"


def test_strangers_and_removed_players_can_ask_for_none_of_them(site):
    ada, bo = gather(site, "the-game")
    ada.do("kick", member=bo.id)
    zed = Person(site, "Zed")
    zed.code = ada.code
    for person in (bo, zed):
        listed = person.http.get(f"/api/rooms/{ada.code}/categories")
        assert [each.status_code for each in (hint(person), report(person, 1), listed)] == [403] * 3
    assert not Entry.objects.exists()
