import gzip
import json
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.deployment.sites import follow
from tests.support.players import Person, finish_ito, finish_the_game, gather, next_command

ROOM_KEYS = "from games.live.models import Room; print(*Room.objects.values_list('pk', flat=True))"


def an_evening(server):
    """A finished game of Ito, and The Game in the middle of a turn."""
    earlier = gather(server, names=("Zoë 🎲", "O'Hara \\N %s"))
    earlier[0].do("start")
    finish_ito(earlier)
    people = gather(server, "the-game")
    people[0].do("start")
    people[0].do("go_first")
    people[0].do(**next_command(people[0].game), id="first-card")
    return earlier, people


def assert_it_goes_on(server, earlier, people, game):
    follow([*earlier, *people], server)
    assert people[0].game == game
    assert people[0].do("end_turn", id="first-card")["game"] == game  # Its receipt came too.
    assert finish_the_game(people)["outcome"]
    for person in (earlier[0], people[0]):
        assert len(person.http.get("/api/history").json()["games"]) == 1
    Person(server, "Cy").open()


def edited(backup, change):
    records = [json.loads(line) for line in gzip.decompress(backup).splitlines()]
    change(records)
    return gzip.compress("".join(json.dumps(record) + "\n" for record in records).encode())


def test_a_backup_made_while_serving_resumes_on_a_new_machine(new_site, database, tmp_path):
    old, new, file = new_site(**database()), new_site(**database()), tmp_path / "site.backup"
    earlier, people = an_evening(old.serve())
    game = people[0].game
    people[0].post("/accounts/signup/", data={"username": "ada", "password1": "plum otter lantern"})
    old.do("backup", file)
    assert file.stat().st_mode & 0o077 == 0
    running = new.serve()
    new.do("restore", file)
    assert new.data() == old.data()
    assert_it_goes_on(running, earlier, people, game)
    assert people[0].http.get("/api/me").json()["username"] == "ada"
    assert (old.folder / "secret-key").read_bytes() not in gzip.decompress(file.read_bytes())


def test_a_backup_and_a_restore_both_work_while_people_play(new_site, database):
    site = new_site(**database(), COOPRULES_RATE_LIMIT_SCALE=1000)
    server = site.serve()
    ada, bo = gather(server, "the-game", sockets=True)
    ada.do("start")
    game = ada.do("go_first")["game"]
    talker, done = Person(server, "Cy").open().connect(), threading.Event()

    def talk():
        while not done.is_set():
            talker.send("chat", text="Still here")

    with ThreadPoolExecutor(1) as pool:
        talking = pool.submit(talk)
        try:
            backup = site.do("backup", "-")
            seq = ada.do(**next_command(game))["seq"]
            latecomer = Person(server, "Di").open().connect()
            assert "--replace" in site.refusal("restore", "-", stdin=backup)
            site.do("restore", "-", "--replace", stdin=backup)
        finally:
            done.set()
    talking.result()

    # One moment: the talking room's number matches the commands that it had applied.
    rows = {}
    for batch in map(json.loads, gzip.decompress(backup).splitlines()[1:]):
        named = [dict(zip(batch["columns"], row, strict=True)) for row in batch["rows"]]
        rows.setdefault(batch["table"], []).extend(named)
    room = next(row for row in rows["live_room"] if row["code"] == talker.code)
    receipts = sum(row["room_id"] == room["id"] for row in rows["live_receipt"])
    lines = sum(row["kind"] == "chat" for row in rows["phrases_phrase"])
    assert receipts == lines > 0
    assert room["seq"] - receipts in (0, 1)

    assert ada.socket.view(lambda view: view["seq"] > seq)["game"] == game
    assert latecomer.socket.closing()[0] == 4403
    talker.do("chat", text="And after")
    assert finish_the_game([ada, bo])["outcome"]
    (kept,) = site.folder.glob("before-restore-*")
    assert latecomer.code.encode() in gzip.decompress(kept.read_bytes())


@pytest.mark.services
def test_a_site_moves_to_postgresql_and_back_unchanged(new_site, postgres):
    site = new_site()
    server = site.serve()
    earlier, people = an_evening(server)
    game = people[0].game
    Person(server, "Di").open()
    url = postgres.fresh_database()
    assert "stop that first" in site.refusal("move_from_sqlite", DATABASE_URL=url)
    server.stop()
    site.do("shell", "-c", "from games.live.models import Room; Room.objects.get(pk=3).delete()")
    before = site.data()

    site.do("move_from_sqlite", DATABASE_URL=url)
    assert "has moved to PostgreSQL" in site.refusal("backup", "-")
    site.env["DATABASE_URL"] = url
    assert site.data() == before

    back = new_site()
    back.do("restore", "-", stdin=site.do("backup", "-"))
    assert stored(back) == stored(site)  # To the microsecond and the byte.

    assert_it_goes_on(site.serve(), earlier, people, game)
    # The deleted room's number is not given out again: its words and history still name it.
    assert sorted(site.do("shell", "-v0", "-c", ROOM_KEYS).split()) == [b"1", b"2", b"4"]


def stored(site):
    with closing(sqlite3.connect(site.folder / "cooprules.sqlite3")) as file:
        tables = ("live_room", "live_receipt", "phrases_phrase", "accounts_player")
        return [sorted(file.execute(f"SELECT * FROM {table}")) for table in tables]


def test_a_backup_from_before_an_upgrade_is_upgraded(new_site, database):
    old, new = new_site(), new_site(**database())
    ada = Person(old.serve(), "Ada").open()
    old.stop()
    before = old.data()
    old.do("migrate", "admin", "0001")
    backup = old.do("backup", "-")
    new.do("restore", "-", stdin=backup)
    server = new.serve()
    latecomer = Person(server, "Di").open()

    new.do("restore", "-", "--replace", stdin=backup)  # Now the database is ahead of it.

    assert new.data() == before
    follow([ada], server)
    assert ada.view()["you"] == ada.id
    assert latecomer.http.get(f"/api/rooms/{latecomer.code}").is_client_error
    assert [path.name for path in new.folder.iterdir() if path.is_dir()] == ["static"]


def test_what_cannot_be_restored_changes_nothing(new_site, database, tmp_path):
    site = new_site(**database())
    assert "no site in this database" in site.refusal("backup", tmp_path / "none.backup")
    assert not list(tmp_path.glob("*.*"))
    Person(site.serve(), "Ada").open()
    site.stop()
    before, backup = site.data(), site.do("backup", "-")
    newer = edited(backup, lambda records: records[0]["migrations"].append(["live", "9999_next"]))
    doubled = edited(backup, lambda records: records.append(records[-1]))
    for given, reason in [
        (backup[:-5], "not a whole Cooprules backup"),
        (b"subject,low,high\n", "not a whole Cooprules backup"),
        (newer, "newer Cooprules"),
        (doubled, "no data was changed"),
    ]:
        assert reason in site.refusal("restore", "-", "--replace", stdin=given)
    assert "already exists" in site.refusal("backup", site.folder / "secret-key")
    assert site.data() == before
