"""How long a move waits in 200 paced rooms while the same worker is busy with something else.

Names on the command line pick rows: `python -m benchmarks.neighbours nothing admin_imports`.
"""

import itertools
import re
import secrets
import sqlite3
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

from benchmarks import rig
from cooprules.datafolder import DATABASE
from tests.support.players import Person, gather

SECONDS = 15
PASSWORD = secrets.token_urlsafe()
Job = Callable[[], object]


def form(person: Any, path: str, **fields: str) -> Any:
    token = person.http.cookies["csrftoken"]
    sent = person.http.post(path, data={"csrfmiddlewaretoken": token, **fields})
    if sent.status_code >= 400:
        raise SystemExit(f"{path} answered {sent.status_code}")
    return sent


def signed_up(server: Any) -> Any:
    person = Person(server, secrets.token_hex(6))
    form(person, "/accounts/signup/", username=person.name, password1=PASSWORD)
    return person


def nothing(server: Any) -> list[Job]:
    return [lambda: time.sleep(0.1)]


def guides(server: Any) -> list[Job]:
    def reader() -> Job:
        http = Person(server, "").http
        paths = itertools.cycle(["/", "/games/ito/", "/games/the-game/twists/", "/lists/"])
        return lambda: http.get(next(paths)).raise_for_status()

    return [reader() for _ in range(4)]


def sign_ins(server: Any) -> list[Job]:
    name = signed_up(server).name
    return [lambda: form(Person(server, ""), "/accounts/login/", login=name, password=PASSWORD)] * 4


def import_and_delete(person: Any, path: str) -> None:
    """Preview 5,000 pasted rows, confirm them, and delete the list."""
    rows = (f"Things like {secrets.token_hex(8)},Dull,Thrilling" for _ in range(5000))
    preview = form(person, f"{path}import/", pasted="\n".join(["subject,low,high", *rows]))
    (signed,) = re.findall(r'name="previewed" value="([^"]+)"', preview.text)
    form(person, f"{path}import/", previewed=signed)
    form(person, f"{path}delete/", post="yes")


def imports(server: Any) -> list[Job]:
    owner = signed_up(server)

    def one() -> None:
        made = form(owner, "/lists/mine/", name=secrets.token_hex(6), language="en")
        import_and_delete(owner, made.headers["location"])

    return [one]


def admin_imports(server: Any) -> list[Job]:
    admin = signed_up(server)
    with closing(sqlite3.connect(Path(server.env["COOPRULES_DATA_DIR"]) / DATABASE)) as site, site:
        site.execute(
            "UPDATE accounts_user SET is_staff = 1, is_superuser = 1 WHERE username = ?",
            [admin.name],
        )

    def one() -> None:
        slug = secrets.token_hex(6)
        details = {"name": slug, "slug": slug, "language": "en", "_continue": ""}
        made = form(admin, "/admin/categories/categorylist/add/", **details)
        import_and_delete(admin, made.headers["location"].removesuffix("change/"))

    return [one]


def bot_rooms(server: Any) -> list[Job]:
    """Fifty tables of four bots, each watched by its host."""
    hosts = []
    for _ in range(50):
        (host,) = gather(server, "the-game", ["publishers-rules"], ["Host"], sockets=True)
        for _ in range(3):
            host.do("add_bot")
        host.do("start")
        host.do("go_on", member=host.id, substitute="bot")
        hosts.append(host)

    def watch() -> None:
        for host in hosts:
            host.socket.wait(lambda frame: True)

    return [watch]


def main() -> None:
    with ExitStack() as stack:
        target = rig.ours(stack)
        players = stack.enter_context(rig.players(target, 200, pause_ms=1000))
        print("| meanwhile | done a second | p50 ms | p99 ms |\n" + "| --- " * 4 + "|")
        for prepare in (nothing, guides, sign_ins, imports, admin_imports, bot_rooms):
            if sys.argv[1:] and prepare.__name__ not in sys.argv[1:]:
                continue
            jobs = prepare(target.servers[0])
            end = time.monotonic() + SECONDS

            def repeat(job: Job, end: float = end) -> int:
                done = 0
                while time.monotonic() < end:
                    job()
                    done += 1
                return done

            players.since_last()
            with ThreadPoolExecutor(len(jobs)) as pool:
                rate = sum(pool.map(repeat, jobs)) / SECONDS
            seen = players.since_last()
            name = prepare.__name__.replace("_", " ")
            print(f"| {name} | {rate:.1f} | {seen['p50']:.1f} | {seen['p99']:.1f} |", flush=True)


if __name__ == "__main__":
    main()
