"""A room in one process's memory: the path of every move, and who is told of it."""

import asyncio
import time
import weakref
from collections import defaultdict
from collections.abc import Callable
from typing import TYPE_CHECKING

from games.live import door, leases, library, limits, store
from games.live import snapshot as snapshots
from games.live.bots import Bots
from games.live.snapshot import Snapshot
from games.live.store import Write
from games.live.telling import Views
from games.live.threads import query, try_again
from games.live.viewers import Viewer
from games.live.writer import Fate
from games.rules.command import Command
from games.rules.moment import Library, Presence
from games.rules.refusal import Refused, gettext_noop
from games.rules.room import commands, members
from games.rules.room.state import Room

if TYPE_CHECKING:
    from games.live.worker import Worker

ATTEMPTS = 20
BETWEEN_POLLS = 15  # Seconds for which an HTTP request counts as being here.


def decide(
    base: Snapshot, presence: Presence, source: Library, member: str, command: Command
) -> Write:
    moment = library.moment(base, presence, source)
    room = commands.apply(base.room, member, command, moment)
    return store.prepare(base, room, moment, member, command.id)


def look_again(base: Snapshot, member: str, command_id: str) -> tuple[Snapshot | None, bool]:
    # The receipt first: if it is there, the room that is read next includes its move.
    applied = store.was_applied(base.key, member, command_id)
    return snapshots.latest({base.key: base}).get(base.key), applied


class LiveRoom:
    def __init__(self, worker: "Worker", snapshot: Snapshot, expiries: leases.Expiries) -> None:
        self.worker = worker
        self.snapshot = snapshot
        self.lock = asyncio.Lock()
        self.viewers: list[Viewer] = []
        self.polled: dict[int, float] = {}  # By player, until when their last request counts.
        self.here: set[str] = set()  # Members who are online through this process.
        self.expiries = dict(expiries)
        self.presence = leases.presence(snapshot.room, (), expiries, time.time())
        self.views = Views(snapshot, self.presence)
        self.allowances: defaultdict[int, limits.Allowance] = defaultdict(limits.Allowance)
        self.bots = Bots(weakref.proxy(self))  # No cycle, so a forgotten room is freed at once.
        self.used_at = time.time()

    async def submit(self, sender: Callable[[Room], str], command: Command) -> None:
        """Every command comes through here, by socket, by HTTP or from a bot.

        Returns once it is committed, now or by an earlier sending; or raises its refusal.
        `sender` names the member, and is asked afresh whenever the room is reloaded.
        """
        async with self.lock:
            doubts = 0
            for attempt in range(ATTEMPTS):
                base, refusal = self.snapshot, None
                member = sender(base.room)
                try:
                    try:
                        write = decide(base, self.presence, library.UNREAD, member, command)
                    except library.NeedsDatabase:
                        stored = library.Stored(base)
                        write = await query(decide, base, self.presence, stored, member, command)
                except Refused as refused:
                    refusal = refused
                else:
                    fate = await self.worker.writer.commit(write)
                    if fate is Fate.COMMITTED:
                        self.adopt(write.after, base)
                        self.worker.relay.moved(base.key, write.after.room.seq)
                        return
                    doubts += fate is Fate.UNCERTAIN

                # Memory may be behind, or this may be a resend. Only the database can say.
                latest, applied = await query(look_again, base, member, command.id)
                self.adopt(latest, base)
                if latest is None:
                    raise door.no_such_room()
                if applied:
                    return
                if doubts > 1 or (doubts and refusal):
                    break
                if refusal and latest is base:
                    raise refusal
                if latest is base:  # Someone else is in the middle of writing this room.
                    await asyncio.sleep(0.01 * attempt)
            raise try_again()

    def adopt(self, snapshot: Snapshot | None, base: Snapshot | None = None) -> None:
        """Take a committed state, unless a newer one has come in since `base` was looked at."""
        current = self.snapshot
        if snapshot is None:
            for viewer in self.viewers:
                viewer.end(door.no_such_room())
            self.polled.clear()
        elif snapshot.room.seq > current.room.seq or (current is base and snapshot is not base):
            self.snapshot = snapshot
            if snapshot.room.members != current.room.members:
                # Whoever has just joined has a lease from the door, not yet read here.
                for member in snapshot.room.members:
                    if not current.room.find(member.id):
                        self.expiries.setdefault(member.id, time.time() + leases.LEASE_SECONDS)
                self.roll_call()
            else:
                self.show()

    def show(self) -> None:
        if self.views.update(self.snapshot, self.presence):
            for viewer in self.viewers:
                viewer.wake()
            self.bots.stir()

    def roll_call(self) -> None:
        """Check each viewer's right to be here, and work out who is online."""
        room, now = self.snapshot.room, time.time()
        self.polled = {player: until for player, until in self.polled.items() if until > now}
        here = {member.id for member in room.members if member.player in self.polled}
        for viewer in self.viewers:
            member = room.member_for(viewer.player)
            if member is None:
                viewer.end(door.turned_away(room, viewer.player))
            elif not viewer.ended:
                viewer.member = member.id
                if viewer.counts_as(member):
                    here.add(member.id)
        for member_id in here ^ self.here:
            left = None if member_id in here else now
            self.worker.pulse.seat_changed(self.snapshot.key, member_id, left)
            if left:
                self.expiries[member_id] = max(left, self.expiries.get(member_id, 0))
        if room.owner in here - self.here and room.host != room.owner:
            self.worker.spawn(self.restore_owner())
        self.here = here
        self.bots.roll_call()
        self.presence = leases.presence(room, here, self.expiries, now)
        self.show()

    async def restore_owner(self) -> None:
        owner = self.snapshot.room.owner_player
        command = members.TakeControls(id=f"returned:{self.snapshot.room.seq}")
        await self.submit(lambda room: door.member_in(room, owner).id, command)

    def add(self, viewer: Viewer) -> None:
        if sum(each.player == viewer.player for each in self.viewers) >= limits.VIEWERS_A_MEMBER:
            message = gettext_noop("This room is open in too many of your tabs. Close some.")
            raise Refused("too_many_tabs", message)
        self.viewers.append(viewer)
        self.roll_call()
        self.bots.stir()

    def discard(self, viewer: Viewer) -> None:
        self.viewers.remove(viewer)
        viewer.wake = lambda: None  # Frees its socket now: cycles are collected seldom.
        self.used_at = time.time()
        self.roll_call()

    def polled_by(self, player: int) -> None:
        self.used_at = time.time()
        known = player in self.polled
        self.polled[player] = self.used_at + BETWEEN_POLLS
        if not known:
            self.roll_call()
            self.bots.stir()
