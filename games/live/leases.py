"""Who is online. It is no part of a room's state, so a dead worker leaves no ghosts."""

import time
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from datetime import UTC, datetime

from django.db import transaction
from django.db.models import Q

from games.live import models
from games.live.models import Lease
from games.rules.moment import Presence
from games.rules.room.state import Room

LEASE_SECONDS = 15
AWAY_SECONDS = 60
GONE_SECONDS = 15 * 60
DOOR = ""  # The "worker" that vouches for someone between joining and connecting.

Seat = tuple[int, str]  # A room's key and a member.
Expiries = Mapping[str, float]  # For each member, when their last lease runs out.


def presence(room: Room, here: Collection[str], expiries: Expiries, now: float) -> Presence:
    offline_for = {
        member.id: now - expiries.get(member.id, 0)
        for member in room.members
        if member.id not in here and member.role != "bot"
    }
    return Presence(
        frozenset(m.id for m in room.members if offline_for.get(m.id, -1) < 0),
        frozenset(m for m, seconds in offline_for.items() if seconds >= AWAY_SECONDS),
        frozenset(m for m, seconds in offline_for.items() if seconds >= GONE_SECONDS),
    )


def stored_presence(key: int, room: Room) -> Presence:
    """For code that runs outside the event loop."""
    return presence(room, (), read([key])[key], time.time())


def read(keys: Collection[int], worker: str | None = None) -> defaultdict[int, dict[str, float]]:
    """By room. A worker needs no telling of the leases that it holds itself."""
    leases = Lease.objects.filter(room_key__in=keys)
    if worker:
        leases = leases.exclude(worker=worker, held=True)
    found: defaultdict[int, dict[str, float]] = defaultdict(dict)
    for key, member, at in leases.values_list("room_key", "member", "expires_at"):
        found[key][member] = max(at.timestamp(), found[key].get(member, 0))
    return found


def at(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def put(leases: Iterable[Lease]) -> None:
    Lease.objects.bulk_create(
        leases,
        update_conflicts=True,
        unique_fields=["room_key", "member", "worker"],
        update_fields=["held", "expires_at"],
    )


def vouch_for(key: int, member: str) -> None:
    expires_at = at(time.time() + LEASE_SECONDS)
    put([Lease(room_key=key, member=member, worker=DOOR, expires_at=expires_at)])


def record(worker: str, changes: Mapping[Seat, float | None]) -> None:
    """For each seat, when it went offline here, or None if it has come online."""
    now = time.time()
    with transaction.atomic():
        asked = {key for key, _ in changes}
        keys = set(models.Room.objects.filter(pk__in=asked).values_list("pk", flat=True))
        earlier = Lease.objects.filter(
            Q(worker=DOOR) | Q(expires_at__lt=at(now - AWAY_SECONDS)),
            room_key__in=keys,
        ).values_list("pk", "room_key", "member")
        if replaced := [pk for pk, key, member in earlier if (key, member) in changes]:
            Lease.objects.filter(pk__in=replaced).delete()
        put(
            Lease(
                room_key=key,
                member=member,
                worker=worker,
                held=left is None,
                expires_at=at(left or now + LEASE_SECONDS),
            )
            for (key, member), left in sorted(changes.items())
            if key in keys
        )


def renew(worker: str) -> int:
    held = Lease.objects.filter(worker=worker, held=True)
    return held.update(expires_at=at(time.time() + LEASE_SECONDS))
