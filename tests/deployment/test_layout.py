"""docker-compose.yml's layout as plain processes: its commands, its variables, the Caddyfile."""

import signal
import ssl
from contextlib import ExitStack
from functools import partial
from types import SimpleNamespace

import httpx
import psutil
import psycopg
import pytest
from websockets.sync.client import connect

from tests.deployment import compose
from tests.deployment.sites import MANAGE, Site
from tests.support.players import Person, Socket, finish_ito, finish_the_game, gather, next_command
from tests.support.programs import clear_of_the_hour, until
from tests.support.services import Caddy, Postgres, Redis

pytestmark = [pytest.mark.services, pytest.mark.xdist_group("layout")]  # Brought up only once.


def require_password(postgres, password):
    with psycopg.connect(postgres.url, autocommit=True) as admin:
        admin.execute(f"ALTER ROLE cooprules PASSWORD '{password}'")
        rules = "host postgres all all trust\nhost all all all scram-sha-256\n"
        (postgres.folder / "data/pg_hba.conf").write_text(rules)
        admin.execute("SELECT pg_reload_conf()")


def bring_up(stack, folder, https):
    services = compose.services()
    site = Site(folder, forked=True)
    site.do(services["password"]["command"][0], folder / "password")
    password = (folder / "password").read_text()
    settings = dict(each.split("=") for each in services["postgres"]["command"] if "=" in each)
    postgres, redis = stack.enter_context(Postgres(**settings)), stack.enter_context(Redis())
    require_password(postgres, password)
    stack.callback(site.stop)
    site.env |= services["worker1"]["environment"] | {
        "DATABASE_URL": postgres.fresh_database(),
        "COOPRULES_DATABASE_PASSWORD_FILE": folder / "password",
        "REDIS_URL": redis.url,
        "COOPRULES_PROXIES": "127.0.0.1",
    }
    site.do(*services["migrate"]["command"])
    here = ("--host", "127.0.0.1", "--port", "{port}")
    workers = [
        site.server(*services[name]["command"], *here, command=MANAGE)
        for name in ("worker1", "worker2")
    ]
    caddy = Caddy([worker.port for worker in workers], https)
    for worker in workers:
        worker.env["COOPRULES_DOMAIN"] = caddy.domain if https else ""
        worker.start()
    stack.enter_context(caddy)
    return SimpleNamespace(**locals())


@pytest.fixture(scope="module")
def layout(tmp_path_factory):
    with ExitStack() as stack:
        yield bring_up(stack, tmp_path_factory.mktemp("layout"), https=False)


def status(server, path):
    return httpx.get(server.url + path, trust_env=False, timeout=30).status_code


def test_players_on_different_workers_share_a_game(layout):
    ada, bo = gather(layout.caddy)
    ada.connect(layout.workers[0])
    bo.connect(layout.workers[1])
    ada.do("start")
    assert finish_ito([ada, bo])["outcome"] == "won"
    for person in (ada, bo):
        person.socket.view(lambda view: view["game"] and view["game"]["outcome"] == "won")


def test_a_rooms_players_share_a_worker_and_rooms_are_spread(layout):
    def workers_of(people):
        holders = (
            "SELECT worker FROM live_lease JOIN live_room ON live_room.id = room_key"
            " WHERE held AND code = %s"
        )
        with psycopg.connect(layout.site.env["DATABASE_URL"], password=layout.password) as database:
            found = [worker for (worker,) in database.execute(holders, [people[0].code])]
        return len(found) >= len(people) and set(found)

    used = set()
    for count in range(1, 30):
        people = gather(layout.caddy, names=("Ada", "Bo", "Cy"), sockets=True)
        (worker,) = until(partial(workers_of, people))
        used.add(worker)
        if len(used) == 2 and count >= 4:
            break
    assert len(used) == 2


def test_a_rolling_restart_sends_players_to_the_other_worker(layout):
    people = gather(layout.caddy, "the-game", sockets=True)
    people[0].do("start")
    people[0].do("go_first")
    people[0].do(**next_command(people[0].game))
    for worker in layout.workers:
        worker.stop()
        for person in people:
            assert person.connect().socket.view()["game"]["played"] == 1
        worker.start()
        assert "Traceback" not in worker.log
    assert finish_the_game([person.connect() for person in people])["outcome"]


def test_limits_count_the_real_client_whatever_it_claims(layout):
    def guess(client, claimed):
        headers = {"X-Forwarded-For": claimed, "X-Real-IP": claimed, "Forwarded": f"for={claimed}"}
        return client.get("/api/rooms/BBBBBBBB", headers=headers).status_code

    guesser, neighbour = (
        httpx.Client(base_url=layout.caddy.url, transport=httpx.HTTPTransport(local_address=own))
        for own in ("127.0.0.2", "127.0.0.3")
    )
    clear_of_the_hour()
    assert any(guess(guesser, f"127.9.{n // 250}.{n % 250}") == 429 for n in range(500))
    assert guess(neighbour, "127.0.0.2") == 404
    guesser.base_url = layout.workers[0].url  # Past the proxy, it is believed no more.
    assert guess(guesser, "127.0.0.3") == 429


def test_workers_stay_in_service_without_redis(layout):
    ada, bo = gather(layout.caddy)
    ada.connect(layout.workers[0])
    bo.connect(layout.workers[1])
    layout.redis.stop()
    try:
        assert [status(worker, "/readyz") for worker in layout.workers] == [200, 200]
        seq = ada.do("start")["seq"]
        assert bo.socket.view(lambda view: view["seq"] >= seq)["game"]
        until(lambda: "Redis is not answering" in layout.workers[1].log)
        assert "Traceback" not in layout.workers[1].log
    finally:
        layout.redis.start()


def test_without_postgresql_a_worker_is_alive_but_not_ready(layout):
    worker = layout.workers[0]
    assert status(worker, "/readyz") == 200
    backends = psutil.Process(layout.postgres.process.pid).children()
    for backend in backends:
        backend.send_signal(signal.SIGSTOP)
    try:
        assert (status(worker, "/healthz"), status(worker, "/readyz")) == (200, 503)
    finally:
        for backend in backends:
            backend.send_signal(signal.SIGCONT)
    layout.postgres.stop()
    try:
        assert (status(layout.caddy, "/healthz"), status(worker, "/readyz")) == (200, 503)
    finally:
        layout.postgres.start()
    until(lambda: status(worker, "/readyz") == 200)


def test_a_frozen_worker_cannot_keep_a_room(layout):
    ada = Person(layout.caddy, "Ada").open().connect()
    freeze = (
        "import sys, cooprules.asgi; from django.db import connection, transaction\n"
        "with transaction.atomic():\n"
        "    connection.cursor().execute('UPDATE live_room SET seq = seq + 1000')\n"
        "    import socket; socket.create_server(('127.0.0.1', {port})).accept()[0].close()\n"
        "    import time; time.sleep(100)"
    )
    frozen = layout.site.serve(command=(*MANAGE, "shell", "-c", freeze))
    until(lambda: ada.send("chat", id="resent", text="Anyone there?")["type"] == "view")
    assert ada.view()["seq"] < 1000
    assert frozen.process.poll() is None
    frozen.stop()


def test_commands_have_no_time_limit(layout):
    ask = "SELECT max(setting) FROM pg_settings WHERE name IN ('lock_timeout', 'statement_timeout',"
    ask += " 'idle_in_transaction_session_timeout')"
    script = f"from django.db import connection as c; print(c.cursor().execute({ask!r}).fetchone())"
    assert layout.site.do("shell", "-v0", "-c", script) == b"('0',)\n"


def test_a_domain_means_https_throughout_and_no_log_holds_a_secret(tmp_path):
    with ExitStack() as stack:
        layout = bring_up(stack, tmp_path, https=True)
        caddy = layout.caddy
        plain = httpx.get(f"http://localhost:{caddy.http_port}/", trust_env=False)
        assert plain.headers["location"].startswith("https://localhost")
        people = [Person(caddy, name) for name in ("Ada", "Bo")]
        for person in people:
            person.http.headers.update({"Origin": caddy.url, "X-Forwarded-Proto": "http"})
        ada, bo = people[0].open(), people[1].join(people[0].code)
        assert "max-age" in ada.http.get("/").headers["strict-transport-security"]
        assert all(cookie.secure for cookie in ada.http.cookies.jar)
        assert status(layout.workers[0], "/healthz") == 200
        assert status(layout.workers[0], "/") == 301
        secure = {"X-Forwarded-Proto": "https", "Host": "another.test"}
        assert httpx.get(layout.workers[0].url, headers=secure, trust_env=False).status_code == 400

        (authority,) = caddy.folder.rglob("root.crt")
        cookies = dict(ada.http.cookies)
        ada.socket = Socket(
            connect(
                f"wss://{caddy.domain}/ws/rooms/{ada.code}/",
                ssl=ssl.create_default_context(cafile=authority),
                origin=caddy.url,
                additional_headers={"Cookie": f"sessionid={cookies['sessionid']}"},
                proxy=None,
                max_queue=None,
                legacy=True,
            )
        )
        ada.do("start")
        assert finish_ito([ada, bo])["outcome"] == "won"

        layout.site.stop()
        referer = {"Referer": f"{caddy.url}/r/{ada.code}/"}
        assert ada.http.get(f"/r/{ada.code}/?key=sesame", headers=referer).status_code >= 502
        until(lambda: "http.log.error" in caddy.log)
        logs = "".join(each.log for each in (caddy, layout.postgres, *layout.workers))
        for secret in (ada.code, "sesame", layout.password, *cookies.values()):
            assert secret not in logs
