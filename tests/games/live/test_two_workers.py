"""One room, served by two processes."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
import redis
from django.db import connection, transaction

from content.phrases.models import Phrase
from games.live import models, snapshot
from tests.games.live.tables import (
    a_move,
    chat_of,
    key_of,
    member,
    seen_by,
)
from tests.support.players import Person, gather
from tests.support.programs import until
from tests.support.server import Server, serve_with, shared_database_url
from tests.support.services import Redis

pytestmark = [pytest.mark.services, pytest.mark.xdist_group("pair")]  # Each starts only once.


class Pair:
    def __init__(self, service, check_seconds):
        self.redis = service
        env = {
            "DATABASE_URL": shared_database_url(),
            "REDIS_URL": service.url,
            "COOPRULES_RATE_LIMIT_SCALE": 100,
            "COOPRULES_BOT_PACE": 0,
        }
        command = serve_with("games.live.pulse", CHECK_SECONDS=check_seconds)
        self.servers = [Server(command, forked=True, **env) for _ in range(2)]

    def seat(self, game="ito"):
        """Ada on one worker, and Bo on the other."""
        ada = Person(self.servers[0], "Ada").open(game).connect()
        bo = Person(self.servers[1], "Bo").join(ada.code).connect()
        self.subscribed()
        return ada, bo

    def subscribed(self):
        if self.redis.running:
            with redis.Redis.from_url(self.redis.url) as client:
                until(lambda: 2 in dict(client.pubsub_numsub(*client.pubsub_channels())).values())


def running_pair(check_seconds, with_redis):
    with Redis() as service:
        pair = Pair(service, check_seconds)
        try:
            for server in pair.servers:
                server.start()
            if not with_redis:
                service.kill()
            yield pair
        finally:
            for server in pair.servers:
                server.stop()


@pytest.fixture(scope="module")
def hinted(django_db_setup):
    """These never check the database by themselves, so whatever crosses over came by Redis."""
    yield from running_pair(3600, with_redis=True)


@pytest.fixture(scope="module")
def unhinted(django_db_setup):
    yield from running_pair(0.1, with_redis=False)


@pytest.fixture(params=["hinted", "unhinted"], ids=["by Redis", "with Redis stopped"])
def pair(request, transactional_db):
    return request.getfixturevalue(request.param)


def test_moves_presence_and_a_removal_cross_over(pair):
    ada, bo = pair.seat("the-game")
    ada.do("start")
    bo.do("go_first")
    piles = bo.do(**a_move(bo))["game"]["piles"]
    assert seen_by(ada)["game"]["piles"] == piles

    bo.socket.close()
    ada.socket.view(lambda view: not member(view, bo)["online"])
    bo.connect()
    ada.socket.view(lambda view: member(view, bo)["online"])

    ada.do("kick", member=bo.id)
    assert bo.socket.closing() == (4403, "removed")


def test_hidden_words_and_a_sign_out_cross_over(pair):
    ada, bo = pair.seat()
    bo.do("chat", text="Something rude")
    assert chat_of(seen_by(ada)) == ["Something rude"]
    Phrase.objects.filter(room_key=key_of(ada), kind="chat").hide()
    ada.do("chat", text="Hidden now")  # This process has no Redis to announce it through.
    assert chat_of(seen_by(bo)) == chat_of(seen_by(ada)) == [None, "Hidden now"]

    fields = {"username": "cyd", "password1": "plum otter lantern"}
    cy = Person(pair.servers[0], "Cy")
    assert cy.post("/accounts/signup/", data=fields).status_code == 302
    socket = cy.join(ada.code).new_socket(server=pair.servers[1])
    socket.view()
    assert cy.post("/accounts/logout/").status_code == 302
    assert socket.closing() == (4403, "signed_out")


def test_both_workers_take_commands_at_once_and_each_applies_once(pair):
    ada, bo = pair.seat()
    again = ada.new_socket(server=pair.servers[1])

    def talk(socket, name):
        commands = ({"id": f"{n}", "type": "chat", "text": f"{name} {n}"} for n in range(25))
        for command in commands:
            while (answer := socket.ask(command)).get("code") == "try_again":
                pass
            assert answer["ack"] == command["id"]

    with ThreadPoolExecutor() as pool:
        list(pool.map(talk, (ada.socket, again, bo.socket), ("Ada", "Ada", "Bo")))
    said = Phrase.objects.filter(room_key=key_of(ada), kind="chat").order_by("number")
    texts = list(said.values_list("text", flat=True))
    for name in ("Ada", "Bo"):
        assert [t for t in texts if t.startswith(name)] == [f"{name} {n}" for n in range(25)]
    assert chat_of(seen_by(ada)) == chat_of(seen_by(bo)) == texts[-snapshot.CHAT_LINES :]


def test_no_bot_moves_twice_when_both_workers_move_it(hinted, transactional_db):
    ada, bo = hinted.seat("the-game")
    ada.do("add_bot")
    ada.do("add_bot")
    ada.do("start")
    ada.do("go_on", member=bo.id)
    before = snapshot.by_code(ada.code)
    ada.do("go_on", member=ada.id)
    for person in (ada, bo):
        person.socket.view(lambda view: view["game"] and view["game"]["outcome"])

    # A move made twice would repeat a line of the log, or a card.
    after = snapshot.by_code(ada.code).room
    log = {
        line["n"]: line
        for view in ada.socket.frames
        for line in (view["game"] or {}).get("log", ())
    }
    assert not [n for n in log if log.get(n + 1) == {**log[n], "n": n + 1}]
    assert after.seq - before.room.seq == after.game.log[-1].n - before.room.game.log[-1].n
    played = [card for turn in after.game.turns for card in turn.cards]
    assert len(set(played)) == len(played) == 98 - after.game.cards_left > 20


def test_hints_cross_over_again_after_redis_restarts(hinted, transactional_db):
    ada, bo = hinted.seat()
    hinted.redis.kill()
    ada.do("chat", text="During")
    hinted.redis.start()
    hinted.subscribed()
    ada.do("chat", text="After")
    assert chat_of(seen_by(bo)) == ["During", "After"]


def test_workers_that_started_without_redis_find_it_when_it_comes(unhinted, transactional_db):
    ada, bo = unhinted.seat()
    unhinted.redis.start()
    try:
        unhinted.subscribed()
        with redis.Redis.from_url(unhinted.redis.url) as client, client.pubsub() as listener:
            listener.psubscribe("*")
            assert listener.get_message(timeout=30)["type"] == "psubscribe"
            ada.do("chat", text="Hi")
            assert listener.get_message(timeout=30)["type"] == "pmessage"
        assert chat_of(seen_by(bo)) == ["Hi"]
    finally:
        unhinted.redis.kill()


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has one lock for all rooms")
def test_a_room_whose_row_is_held_by_a_frozen_worker_holds_up_no_other_room(site):
    (held,), (free,) = (gather(site, names=["Ada"], sockets=True) for _ in range(2))
    command, logged = {"id": "a", "type": "chat", "text": "Waiting"}, len(site.log)
    with transaction.atomic():
        connection.cursor().execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        # It froze while storing this very command, which the player now resends.
        room = models.Room.objects.select_for_update().get(code=held.code)
        models.Receipt.objects.create(room=room, member=held.id, command="a", deal=0)
        transaction.set_rollback(True)
        held.socket.connection.send(json.dumps(command))
        for _ in range(5):
            free.do("chat", text="Hi")
        assert held.socket.wait(lambda frame: frame.get("id") == "a")["code"] == "try_again"
    assert chat_of(held.socket.ask(command)) == ["Waiting"]
    # A writer that waited for the row, with every room behind it, would have had to give up.
    assert "could not be committed" not in site.log[logged:]
