"""Server CPU for each thing that a room's users call, in a usual room and in a very large one."""

import itertools
import random
import time
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from benchmarks import rig
from tests.support.players import Person, gather

SECONDS = 2
Call = Callable[[], object]


def calls(server: Any, members: int, twists: list[str], chat: int) -> dict[str, Call]:
    chance = random.Random(members)
    names = [f"Player {n}" for n in range(members)]
    people = gather(server, "ito", ["everyday-objects", *twists], names, sockets=True)
    host = people[0]

    def words(length: int) -> str:
        return "".join(chance.choices("abcdefghijklmnop äöñ語", k=length))

    for _ in range(chat):
        host.do("chat", text=words(250))
    cards = host.do("start")["game"]["cards"]
    by_id = {person.id: person for person in people}
    for card in cards:
        by_id[card["owner"]].do("clue", card=card["id"], text=words(120))
        by_id[card["owner"]].do("place", card=card["id"], after=None)
    ids = itertools.cycle(card["id"] for card in cards)
    room = f"/api/rooms/{host.code}"

    def over_http() -> object:
        command = {"id": words(30), "type": "place", "card": next(ids), "after": None}
        return host.post(f"{room}/commands", command).raise_for_status()

    def join_and_leave() -> object:
        return Person(server, words(10) + "x").join(host.code).do("leave")

    return {
        "move an Ito card, by socket": lambda: host.do("place", card=next(ids), after=None),
        "the same over HTTP": over_http,
        "chat": lambda: host.do("chat", text=words(40) + "x"),
        "get the view": host.view,
        "the room's page": lambda: host.http.get(f"/r/{host.code}/").raise_for_status(),
        "the lobby's category counts": lambda: host.http.get(f"{room}/categories").json(),
        "a new guest joins and leaves": join_and_leave,
        "open a room": lambda: host.post("/api/rooms", {"name": "Ada"}).raise_for_status(),
    }


def cpu_ms(target: rig.Target, call: Call) -> float:
    call()
    done, cpu, end = 0, target.cpu_seconds(), time.monotonic() + SECONDS
    while time.monotonic() < end:
        call()
        done += 1
    return 1000 * (target.cpu_seconds() - cpu) / done


def main() -> None:
    with ExitStack() as stack:
        target = rig.ours(stack)
        usual = calls(target.servers[0], 4, [], chat=3)
        large = calls(target.servers[0], 40, ["two-numbers-each"], chat=300)
        print("| CPU ms | 4 people, 4 cards | 40 people, 20 cards | ratio |\n" + "| --- " * 4 + "|")
        for name in usual:
            small, big = cpu_ms(target, usual[name]), cpu_ms(target, large[name])
            print(f"| {name} | {small:.2f} | {big:.2f} | {big / small:.1f} |", flush=True)


if __name__ == "__main__":
    main()
