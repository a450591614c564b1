"""Plays, injects faults meanwhile, and then looks for anything lost, doubled or stuck."""

import asyncio
import json
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from random import Random

from tests.faults.audit import audit
from tests.faults.players import open_room
from tests.support.server import ROOT

STUCK_SECONDS = 60


@dataclass
class Report:
    faults: Counter = field(default_factory=Counter)
    counts: Counter = field(default_factory=Counter)
    findings: list = field(default_factory=list)  # A room's code, a kind and a description.


def run(layout, *, seed, rooms, faults, moves, seconds=240, lengths=(1,)):
    """Spreads the faults over at least that many moves, unless the time runs out first.

    Every kind of fault comes once before any comes again, and lasts for one of `lengths` seconds.
    """
    chance, report = Random(seed), Report()
    ledgers = [
        open_room(layout.servers, "ito" if number % 4 == 3 else "the-game", f"{seed} {number}")
        for number in range(rooms)
    ]
    plan = []
    while len(plan) < faults:
        plan += chance.sample(layout.faults, len(layout.faults))

    def played():
        return sum(ledger.counts["moves"] for ledger in ledgers)

    def overdue():
        return time.monotonic() > deadline

    async def reached(condition):
        """False once nobody has moved for too long."""
        count, since = played(), time.monotonic()
        while not condition():
            await asyncio.sleep(0.02)
            if played() != count:
                count, since = played(), time.monotonic()
            if time.monotonic() > since + STUCK_SECONDS:
                return False
        return True

    async def inject():
        for fault in plan[:faults]:
            due = played() + moves / faults
            going = await reached(lambda due=due: played() >= due or overdue())
            if not going or overdue():
                break
            await asyncio.to_thread(fault, chance.choice(lengths), chance)
            report.faults[fault.__name__] += 1
        # Each room must finish the game that it is in, and begin another.
        for ledger in ledgers:
            ledger.last_deal = max(ledger.deal, 1) + 1
        await reached(lambda: all(ledger.at_rest for ledger in ledgers))

    async def play():
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(p.play()) for ledger in ledgers for p in ledger.players]
            await inject()
            for task in tasks:
                task.cancel()

    deadline = time.monotonic() + seconds
    with ThreadPoolExecutor(1) as thread:  # Playwright may have a loop running on this one.
        thread.submit(asyncio.run, play()).result()
    stored = read_database(layout, [ledger.code for ledger in ledgers])
    for ledger in ledgers:
        report.counts += ledger.counts + Counter(games=len(ledger.outcomes))
        if not ledger.at_rest:
            waiting = [player.pending.command for player in ledger.players if player.pending]
            report.findings.append((ledger.code, "stuck", f"unanswered: {waiting}"))
        report.findings += [(ledger.code, *found) for found in audit(ledger, stored[ledger.code])]
    return report


def read_database(layout, codes):
    for server in layout.servers:
        server.kill()
    command = [sys.executable, "-m", "tests.faults.stored", *codes]
    return json.loads(subprocess.check_output(command, cwd=ROOT, env=layout.servers[0].env))
