"""Commits that fail, and commits whose fate is not known."""

import sys

import psutil
import pytest
from django.db import connection

from content.phrases.models import Phrase
from games.live import library, room, snapshot
from games.live.writer import Fate, commit_batch
from games.rules.moment import Presence
from games.rules.room.members import Chat
from tests.games.live.tables import a_move, chat_of, finish, seen_by, under_way
from tests.support.players import gather

DOUBTFUL = (sys.executable, "-m", "tests.games.live.doubtful", "serve", "--port", "{port}")


def test_one_rooms_failure_or_conflict_fails_no_other_room_in_its_batch(site):
    hosts = [gather(site, names=["Ada"])[0] for _ in range(5)]
    bases = [snapshot.by_code(host.code) for host in hosts]
    writes = [
        room.decide(base, Presence(), library.UNREAD, host.id, Chat("Hi", id="a"))
        for base, host in zip(bases, hosts, strict=True)
    ]
    hosts[1].do("chat", text="First")
    Phrase.objects.create(room_key=bases[3].key, number=bases[3].room.next_phrase, kind="name")

    good = Fate.COMMITTED
    assert commit_batch(writes) == [good, Fate.CONFLICT, good, Fate.UNCERTAIN, good]
    assert [chat_of(host.view()) for host in hosts] == [["Hi"], ["First"], ["Hi"], [], ["Hi"]]


def test_a_commit_that_went_through_unconfirmed_is_acknowledged_and_not_repeated(start_server):
    people = ada, bo = under_way(start_server(DOUBTFUL), "ito", ("Ada", "Bo"))
    seq = seen_by(ada)["seq"]
    assert ada.do("chat", text="Once")["seq"] == seq + 1
    assert chat_of(seen_by(bo)) == ["Once"]
    assert finish(people)["outcome"] == "won"
    assert len(bo.http.get("/api/history").json()["games"]) == 1


@pytest.mark.skipif(
    connection.vendor != "sqlite" or not hasattr(psutil, "RLIMIT_FSIZE"),
    reason="needs SQLite, and Linux's limit on a running process's files",
)
def test_with_no_space_left_a_move_is_shown_to_nobody_and_can_be_sent_again(start_server):
    server = start_server()
    ada, bo = under_way(server, "the-game", ("Ada", "Bo"))
    before, command = seen_by(bo), {"id": "a", **a_move(ada)}
    process = psutil.Process(server.process.pid)
    usual = process.rlimit(psutil.RLIMIT_FSIZE)

    process.rlimit(psutil.RLIMIT_FSIZE, (0, usual[1]))
    assert ada.socket.ask(command)["code"] == "try_again"
    for path, body in ((f"/{ada.code}/commands", command), ("", {"name": "Ada"})):
        answer = ada.post(f"/api/rooms{path}", body)
        assert (answer.status_code, answer.json()["code"]) == (503, "try_again")
    process.rlimit(psutil.RLIMIT_FSIZE, usual)

    assert bo.do("chat", text="Well?")["game"] == before["game"]
    assert all(view["game"]["played"] == 0 for view in bo.socket.frames if view["game"])
    assert ada.socket.ask(command)["game"]["played"] == 1
