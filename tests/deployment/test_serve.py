import re
import signal
import socket
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
import psutil
import pytest

from tests.deployment.sites import MANAGE, follow
from tests.support.players import Person, finish_ito, finish_the_game, gather
from tests.support.programs import free_port, listening, until


def addresses(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    return {each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN}


def test_a_first_start_is_private_and_says_where_it_is_and_how_to_make_an_admin(new_site):
    site = new_site(forked=False)
    assert "run `migrate` first" in site.refusal("prune")
    server = site.serve()
    until(lambda: "Ctrl+C" in server.log)
    assert f"running at {server.url}/" in server.log
    assert "manage.py createsuperuser" in server.log
    assert addresses(server) == {"127.0.0.1"}
    for name in ("", "secret-key", "cooprules.sqlite3"):
        assert (site.folder / name).stat().st_mode & 0o077 == 0
    assert not any(model == "accounts.user" for model, _ in site.data())
    assert "DEBUG" not in httpx.get(f"{server.url}/nowhere/", trust_env=False).text


def test_the_lan_flag_opens_it_to_the_network(new_site):
    server = new_site().serve("--lan")
    until(lambda: "Ctrl+C" in server.log)
    assert addresses(server) == {"0.0.0.0"}
    assert re.search("On this network, open http://|not on a network", server.log)


def test_a_port_in_use_is_named_before_anything_is_migrated(new_site):
    site = new_site()
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in site.refusal("serve", "--port", port)
    assert not (site.folder / "cooprules.sqlite3").exists()


@pytest.mark.parametrize(
    ("arguments", "env", "advice"),
    [
        (["--workers", 2], {}, "Set REDIS_URL"),
        (["--workers", 0], {}, "--workers must be"),
        (["--port", 70000], {}, "--port must be"),
        (["--lan"], {"COOPRULES_DEBUG": 1}, "Unset it"),
        ([], {"COOPRULES_DEBUG": 1, "COOPRULES_DOMAIN": "games.example.org"}, "Unset it"),
        (["--lan"], {"COOPRULES_DOMAIN": "games.example.org"}, "Set COOPRULES_PROXIES"),
        ([], {"COOPRULES_DATA_DIR": f"{__file__}/data"}, "set COOPRULES_DATA_DIR"),
        ([], {"DATABASE_URL": "postgres//ada:sesame@127.0.0.1/games"}, "Write it like"),
        ([], {"DATABASE_URL": "postgres://ada:sesame@127.0.0.1:{}/games"}, "PostgreSQL is running"),
    ],
)
def test_a_start_that_would_misbehave_says_what_to_change(new_site, arguments, env, advice):
    with socket.socket() as shut:  # Ours, and not listening.
        shut.bind(("127.0.0.1", 0))
        env = {name: str(value).format(shut.getsockname()[1]) for name, value in env.items()}
        message = new_site(**env).refusal("serve", "--port", 0, *arguments)
    assert advice in message
    assert "sesame" not in message


def test_another_key_stops_the_start_until_it_is_accepted(new_site):
    site = new_site()
    ada = Person(site.serve(), "Ada").open()
    site.stop()
    site.env["COOPRULES_SECRET_KEY"] = "another key " * 5
    assert "another secret key" in site.refusal("serve", "--port", free_port())
    follow([ada], site.serve("--new-key"))
    assert ada.http.get("/api/me").json()["name"] == "Ada"
    assert ada.view()["you"] == ada.id


def test_a_database_from_a_newer_version_stops_the_start(new_site):
    site = new_site()
    site.do("migrate")
    with closing(sqlite3.connect(site.folder / "cooprules.sqlite3")) as file, file:
        file.execute("INSERT INTO django_migrations VALUES (999, 'live', 'next', '2999-01-01')")
    assert "newer Cooprules" in site.refusal("serve", "--port", 0)


def test_servers_that_start_together_migrate_once_and_share_a_key(new_site, database):
    site = new_site(**database())
    with ThreadPoolExecutor() as pool:
        servers = list(pool.map(lambda _: site.serve(), range(3)))
    ada = Person(servers[0], "Ada").open()
    seat = ada.id
    for server in servers:
        follow([ada], server)
        assert ada.join(ada.code).id == seat


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
def test_a_stop_answers_polls_and_tells_sockets_to_come_back(new_site, how):
    site = new_site()
    server = site.serve()
    ada, bo = gather(server, "the-game")
    ada.connect().do("start")
    seq = bo.view()["seq"]
    cookie = "; ".join(f"{name}={value}" for name, value in bo.http.cookies.items())
    with socket.create_connection(("127.0.0.1", server.port), 30) as poll:
        request = f"GET /api/rooms/{bo.code}?after={seq} HTTP/1.1\r\nHost: x\r\nCookie: {cookie}"
        poll.sendall(f"{request}\r\n\r\n".encode())
        ada.view()  # Sent later and answered, so the poll has been read.
        server.stop(how)
        assert poll.recv(100).startswith(b"HTTP/1.1 200")
    assert ada.socket.closing()[0] == 1012
    assert "ERROR" not in server.log
    follow([ada, bo], site.serve())
    assert finish_the_game([ada, bo])["outcome"]


def test_an_unfinished_upload_does_not_keep_it_from_stopping(new_site):
    server = new_site().serve()
    with socket.create_connection(("127.0.0.1", server.port)) as slow:
        slow.sendall(b"POST /api/rooms HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n{")
        Person(server, "Ada")
        server.stop()
    assert "Cancel 1 running task" in server.log


@pytest.mark.services
@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
def test_several_workers_serve_one_room_and_stop_with_their_parent(new_site, redis, how):
    server = new_site(forked=False, REDIS_URL=redis.url).serve("--workers", 2)
    people = gather(server, names=("Ada", "Bo", "Cy"), sockets=True)
    people[0].do("start")
    assert finish_ito(people)["outcome"] == "won"
    children = psutil.Process(server.process.pid).children()
    assert sum("spawn_main" in " ".join(child.cmdline()) for child in children) == 2
    server.stop(how)
    assert [person.socket.closing()[0] for person in people] == [1012] * 3
    until(lambda: not listening(server.port))


@pytest.mark.parametrize(
    "command",
    [
        (*MANAGE, "runserver", "--noreload", "127.0.0.1:{port}"),
        (sys.executable, "-m", "daphne", "-p", "{port}", "cooprules.asgi:application"),
    ],
    ids=["runserver", "daphne"],
)
def test_daphne_plays_and_logs_no_secret(new_site, command):
    site = new_site(forked=False, PYTHONUNBUFFERED=1)
    site.do("migrate")
    server = site.serve(command=command)
    people = gather(server, sockets=True)
    people[0].do("start")
    assert finish_ito(people)["outcome"] == "won"
    assert people[0].http.get("/readyz").headers["server"] == "daphne"
    people[0].http.get("/accounts/password/reset/key/1-sesame/")
    people[0].http.get("/history/shared/?key=sesame")
    until(lambda: "/history/shared/" in server.log)
    assert "/api/rooms/…" in server.log
    assert "sesame" not in server.log
    assert people[0].code not in server.log


def test_without_a_proxy_a_forwarded_address_is_ignored(new_site):
    site = new_site()
    ada = Person(site.serve(), "Ada")
    ada.http.headers["X-Forwarded-For"] = "127.0.0.9"
    ada.open()
    with closing(sqlite3.connect(site.folder / "cooprules.sqlite3")) as file:
        counted = str(file.execute("SELECT cache_key FROM cooprules_cache").fetchall())
    assert "127.0.0.1" in counted
    assert "127.0.0.9" not in counted


def test_a_failing_page_is_logged_with_its_cause_and_without_its_room(new_site):
    site = new_site(COOPRULES_LOG_REQUESTS=1)
    server = site.serve()
    site.servers.remove(server)  # Its log is meant to hold a traceback.
    try:
        ada = Person(server, "Ada").open()
        with closing(sqlite3.connect(site.folder / "cooprules.sqlite3")) as file:
            file.execute("DROP TABLE live_room")
        assert ada.http.get(f"/r/{ada.code}/").status_code == 500
        ada.http.get("/history/shared/?key=sesame")
        ada.http.get("/accounts/password/reset/key/1-sesame/")
    finally:
        server.stop()
    assert "no such table: live_room" in server.log
    assert "Internal Server Error: /r/…/" in server.log
    assert "GET /history/shared/?…" in server.log
    for secret in (ada.code, "sesame", *ada.http.cookies.values()):
        assert secret not in server.log
