"""Keeps a worker's memory true: leases written, hints followed, and all checked now and then."""

import asyncio
import time
from collections.abc import Collection
from typing import TYPE_CHECKING

from cooprules.accounts.identity import signed_in
from games.live import door, leases, threads
from games.live import snapshot as snapshots
from games.live.relay import Hint
from games.live.threads import query

if TYPE_CHECKING:
    from games.live.room import LiveRoom
    from games.live.worker import Worker

CHECK_SECONDS = 3
KEEP_SECONDS = 60  # How long a room with nobody in it stays in memory.
SLICE = 50  # Rooms checked at a time, so that a check never holds up moves for long.


class Pulse:
    def __init__(self, worker: "Worker") -> None:
        self.worker = worker
        self.unwritten: dict[leases.Seat, float | None] = {}
        self.seats_changed = asyncio.Event()
        self.heard = Hint()
        self.hinted = asyncio.Event()
        self.leasing = asyncio.Lock()  # A read of leases must not straddle a write of them.

    def rooms(self, keys: Collection[int]) -> "dict[int, LiveRoom]":
        return {key: live for key in keys if (live := self.worker.rooms.get(key))}

    def seat_changed(self, key: int, member: str, left: float | None) -> None:
        self.unwritten[key, member] = left
        self.seats_changed.set()

    def hear(self, hint: Hint) -> None:
        for key, seq in hint.moved.items():
            if (live := self.worker.rooms.get(key)) and live.snapshot.room.seq < seq:
                self.heard.moved[key] = seq
        self.heard.presence |= hint.presence & self.worker.rooms.keys()
        self.heard.signed_out |= hint.signed_out
        self.hinted.set()

    async def follow_hints(self) -> None:
        await self.hinted.wait()
        self.hinted.clear()
        hint, self.heard = self.heard, Hint()
        if hint.signed_out:
            await self.check_sign_ins(self.worker.rooms, hint.signed_out)
        await self.catch_up(hint.moved)
        await self.read_leases(hint.presence)

    async def write_leases(self) -> None:
        await self.seats_changed.wait()
        await asyncio.sleep(0.05)  # People come and go in bunches.
        async with self.leasing:
            changes = dict(self.unwritten)
            await query(leases.record, self.worker.name, changes, on=threads.keepers)
            self.unwritten = dict(self.unwritten.items() - changes.items())
            if not self.unwritten:
                self.seats_changed.clear()
        keys = {key for key, _ in changes}
        self.worker.relay.tell(Hint(presence=keys))
        await self.read_leases(keys)

    async def renew_leases(self) -> None:
        await asyncio.sleep(leases.LEASE_SECONDS / 3)
        renewed = await query(leases.renew, self.worker.name, on=threads.keepers)
        held = [(key, member) for key, live in self.worker.rooms.items() for member in live.here]
        if renewed < len(held) and not self.unwritten:  # Taken for dead after a long freeze.
            for key, member in held:
                self.seat_changed(key, member, None)

    async def check_all(self) -> None:
        keys = list(self.worker.rooms)
        slices = [keys[start : start + SLICE] for start in range(0, len(keys), SLICE)] or [[]]
        for some in slices:
            await asyncio.sleep(CHECK_SECONDS / len(slices))
            for key, live in self.rooms(some).items():
                idle = not (live.viewers or live.here or live.lock.locked())
                if idle and time.time() - live.used_at > KEEP_SECONDS:
                    self.worker.forget(key)
            if known := {key: live.snapshot for key, live in self.rooms(some).items()}:
                await self.check_sign_ins(some)
                await self.catch_up(await query(snapshots.outdated, known))
                await self.read_leases(some)

    async def catch_up(self, keys: Collection[int]) -> None:
        rooms = self.rooms(keys)
        if known := {key: live.snapshot for key, live in rooms.items()}:
            latest = await query(snapshots.latest, known)
            for key, live in rooms.items():
                live.adopt(latest.get(key), known[key])

    async def read_leases(self, keys: Collection[int]) -> None:
        if not (rooms := self.rooms(keys)):
            return
        async with self.leasing:
            expiries = await query(leases.read, list(rooms), self.worker.name)
            for (key, member), left in self.unwritten.items():
                if left:
                    expiries[key][member] = max(left, expiries[key].get(member, 0))
        for key, live in rooms.items():
            known = live.expiries | expiries[key]  # Someone may have joined since the read.
            live.expiries = {m.id: known[m.id] for m in live.snapshot.room.members if m.id in known}
            live.roll_call()

    async def check_sign_ins(self, keys: Collection[int], players: Collection[int] = ()) -> None:
        viewers = [
            viewer
            for live in self.rooms(keys).values()
            for viewer in live.viewers
            if not players or viewer.player in players
        ]
        if viewers:
            holding = await query(signed_in, {viewer.session for viewer in viewers})
            for viewer in viewers:
                if holding.get(viewer.session) != viewer.player:
                    viewer.end(door.signed_out())
