"""Backup and restore through their commands, for a small site and one ten times the size.

python -m benchmarks.backups
"""

import resource
import tempfile
from pathlib import Path

from tests.deployment.sites import Site
from tests.support.players import finish_ito, gather
from tests.support.services import Postgres

ROOMS = (2_000, 20_000)
# Copies of a room in which a game has been played, each with its words and receipts.
GROW = """
from content.phrases.models import Phrase
from games.live.models import Receipt, Room
room = Room.objects.get(pk=1)
phrases, receipts = (
    list(rows.values())
    for rows in (Phrase.objects.filter(room_key=1), Receipt.objects.filter(room=1))
)
keys = range(Room.objects.count() + 1, {rooms} + 1)
Room.objects.bulk_create(Room(pk=key, code=key, state=room.state) for key in keys)
Phrase.objects.bulk_create(Phrase(**p | dict(id=None, room_key=k)) for k in keys for p in phrases)
Receipt.objects.bulk_create(Receipt(**r | dict(room_id=k)) for k in keys for r in receipts)
"""


def seconds(site: Site, *command: object) -> float:
    """The command's own processor time, its start included."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    site.do(*command)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, Postgres() as postgres:
        site = Site(Path(scratch, "site"))
        people = gather(site.serve(), names=("Ada", "Bo", "Cy", "Di"))
        people[0].do("start")
        finish_ito(people)
        site.stop()
        print("rooms    file MB   backup s   restore to SQLite s   to PostgreSQL s")
        for rooms in ROOMS:
            site.do("shell", "-c", GROW.format(rooms=rooms))
            file = Path(scratch, f"{rooms}.backup")
            saved = seconds(site, "backup", file)
            lite, full = (
                seconds(
                    Site(Path(scratch, f"{rooms}-{len(url)}"), DATABASE_URL=url), "restore", file
                )
                for url in ("", postgres.fresh_database())
            )
            megabytes = file.stat().st_size / 1e6
            print(f"{rooms:<8} {megabytes:7.1f} {saved:10.1f} {lite:21.1f} {full:17.1f}")


if __name__ == "__main__":
    main()
