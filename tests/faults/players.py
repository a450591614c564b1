"""Scripted players on real sockets, who write down every answer that they get."""

import asyncio
import itertools
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random

import msgspec
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from tests.faults.script import next_move
from tests.support.players import gather

PATIENCE = 1.5  # Seconds of silence before a ping, and again before trying another connection.
OWN = {"hand", "legal", "backward", "can", "cards", "can_clue", "can_place"}
ROOM_COMMANDS = {"start", "again", "chat"}


@dataclass(slots=True)
class Sent:
    member: str
    command: dict
    deal: int
    row: list | None  # Ito's row, as the sender saw it.


@dataclass
class Ledger:
    """What one room's players were told."""

    code: str
    first_seq: int
    players: list = field(default_factory=list)
    acknowledged: list = field(default_factory=list)
    refused: list = field(default_factory=list)
    shown: dict = field(default_factory=dict)  # For each seq, a digest of the public table.
    outcomes: dict = field(default_factory=dict)  # By deal.
    counts: Counter = field(default_factory=Counter)
    findings: list = field(default_factory=list)
    last_deal: float = float("inf")  # The players stop a few moves into this one.

    @property
    def deal(self):
        return max(deal_of(player.view) for player in self.players)

    @property
    def at_rest(self):
        resting = all(player.resting and not player.pending for player in self.players)
        return resting and len({player.view["seq"] for player in self.players}) == 1


def deal_of(view):
    return view["deal"]["number"] if view["deal"] else 0


def open_room(servers, game, seed):
    twists = ["two-numbers-each"] if game == "ito" else []
    people = gather(servers[0], game, twists, names=("Ada", "Bo", "Cy", "Di"))
    ledger = Ledger(people[0].code, people[0].view()["seq"])
    for person in people:
        ledger.players.append(Player(person, servers, ledger, Random(f"{seed} {person.id}")))
        person.http.close()
    return ledger


class Player:
    def __init__(self, person, servers, ledger, chance):
        self.servers, self.ledger, self.chance = servers, ledger, chance
        self.id, self.view = person.id, person.view()
        self.cookie = f"sessionid={person.http.cookies['sessionid']}"
        self.ids = (f"c{number}" for number in itertools.count())
        self.pending = None

    @property
    def resting(self):
        game, beyond = self.view["game"], deal_of(self.view) - self.ledger.last_deal
        return beyond > 0 or (beyond == 0 and bool(game["outcome"] or len(game["log"]) > 8))

    async def play(self):
        while True:
            url = self.chance.choice(self.servers).url
            with suppress(OSError, TimeoutError, WebSocketException):
                socket = await connect(
                    f"ws{url[4:]}/ws/rooms/{self.ledger.code}/",
                    origin=url,
                    additional_headers={"Cookie": self.cookie},
                    proxy=None,
                    open_timeout=2 * PATIENCE,
                    ping_interval=None,
                )
                try:
                    await self.converse(socket)
                finally:
                    socket.transport.abort()
                continue
            await asyncio.sleep(0.2)

    async def converse(self, socket):
        """Returns to drop a working connection with a command in flight, as a phone does."""
        self.ledger.counts["connections"] += 1
        await self.resend(socket)
        while True:
            frame = await self.receive(socket)
            if frame["type"] == "view":
                self.see(frame)
            if self.pending and self.pending.command["id"] in (frame.get("ack"), frame.get("id")):
                await self.settle(frame, socket)
            if self.pending or self.resting:
                continue
            if move := next_move(view := self.view, self.chance):
                command = {"id": next(self.ids), "seen": view["seq"], **move}
                self.pending = Sent(
                    self.id, command, deal_of(view), (view["game"] or {}).get("row")
                )
                await socket.send(msgspec.json.encode(command), text=True)
                if self.chance.random() < 0.004:
                    return

    async def receive(self, socket):
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE):
                return msgspec.json.decode(await socket.recv(decode=False))
        async with asyncio.timeout(PATIENCE):
            await socket.send('{"type":"ping"}')
            return msgspec.json.decode(await socket.recv(decode=False))

    async def resend(self, socket):
        if self.pending:
            self.ledger.counts["resends"] += 1
            await socket.send(msgspec.json.encode(self.pending.command), text=True)

    async def settle(self, answer, socket):
        ledger = self.ledger
        if answer.get("code") == "try_again":
            ledger.counts["told to try again"] += 1
            await asyncio.sleep(0.1)
            return await self.resend(socket)
        sent, self.pending = self.pending, None
        if answer["type"] == "view":
            ledger.acknowledged.append(sent)
            ledger.counts[
                "other commands" if sent.command["type"] in ROOM_COMMANDS else "moves"
            ] += 1
        else:
            ledger.refused.append(sent)
            ledger.counts["refusals"] += 1
        return None

    def see(self, view):
        ledger, seq, game = self.ledger, view["seq"], view["game"] or {}
        if seq < self.view["seq"]:
            ledger.findings.append(("views", f"{self.id} saw seq fall to {seq}"))
        self.view = view
        public = [value for name, value in game.items() if name not in OWN]
        digest = hash(msgspec.json.encode([public, view["chat"][-1:]]))
        if ledger.shown.setdefault(seq, digest) != digest:
            ledger.findings.append(("views", f"two different tables were shown as seq {seq}"))
        if game.get("outcome"):
            ledger.outcomes[deal_of(view)] = game["outcome"]
