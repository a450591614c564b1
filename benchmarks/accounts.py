"""What My rooms, the export, deletion and `prune` cost on a small site and on a large one.

Each site is a scratch SQLite file. Times are processor time.
"""

import io
from collections.abc import Callable
from datetime import timedelta
from functools import partial

from benchmarks.scratch import compare, report, seconds, use

# isort: split
from django.core.management import call_command
from django.db import transaction
from django.test import Client
from django.utils import timezone

from content.phrases.models import Phrase
from cooprules.accounts.models import Player, User
from games.history.models import Game, Seat
from games.live import outside
from games.live.models import Membership, Room
from games.rules.room import hosting

SMALL, LARGE, MINE, PHRASES = 1_000, 20_000, 20, 10


def build(size: int) -> Client:
    """An account with twenty rooms, among `size` idle rooms with a guest and a game each."""
    use(size)
    call_command("migrate", verbosity=0)
    client = Client()
    client.force_login(User.objects.create_user("ada"))
    for _ in range(MINE):
        made = client.post("/api/rooms", {"name": "Ada", "game": "the-game"}, "application/json")
    code = made.json()["code"]
    play_and_close(code)
    game, seat = Game.objects.values().get(), Seat.objects.values().get()
    long_ago = timezone.now() - timedelta(days=400)
    with transaction.atomic():
        guests = Player.objects.bulk_create(Player() for _ in range(size))
        Player.objects.update(created_at=long_ago)
        rooms = Room.objects.bulk_create(
            Room(code=str(guest.pk), state=b"", active_at=long_ago) for guest in guests
        )
        pairs = list(zip(rooms, guests, strict=True))
        Membership.objects.bulk_create(Membership(room=r, player=g) for r, g in pairs)
        Phrase.objects.bulk_create(
            Phrase(room_key=room.pk, number=number, kind="clue", text="A mouse", author=guest)
            for room, guest in pairs
            for number in range(PHRASES)
        )
        games = Game.objects.bulk_create(
            Game(**{**game, "id": None, "room_key": room.pk}) for room in rooms
        )
        Seat.objects.bulk_create(
            Seat(**{**seat, "id": None, "game_id": each.pk, "player_id": guest.pk})
            for each, guest in zip(games, guests, strict=True)
        )
    return client


def play_and_close(code: str) -> None:
    """Leaves one real game in history."""
    key, player = Room.objects.get(code=code).pk, Player.objects.get().pk
    for command in (hosting.AddBot, hosting.Start, None):
        outside.as_owner(key, player, command)


def my_rooms(client: Client) -> None:
    assert b"Your room" in client.get("/rooms/").content


def export(client: Client) -> None:
    assert b"Ada" in client.get("/accounts/export.json").getvalue()


def deletion(client: Client) -> None:
    with transaction.atomic():
        User.objects.get().delete()
        transaction.set_rollback(True)


def prune(*arguments: str) -> None:
    call_command("prune", *arguments, stdout=io.StringIO())


def main() -> None:
    clients = {size: build(size) for size in (SMALL, LARGE)}

    def at_both_sizes(name: str, work: Callable[[Client], None]) -> None:
        compare(name, list(clients), lambda size: partial(work, clients[size]), 1)

    print(f"| ms | {SMALL:,} rooms | {LARGE:,} | ratio |\n| --- | --- | --- | --- |")
    at_both_sizes("My rooms", my_rooms)
    at_both_sizes("JSON export", export)
    at_both_sizes("deleting the account", deletion)
    for arguments in (["--dry-run"], []):
        each = []
        for size in clients:
            use(size)
            each.append(seconds(partial(prune, *arguments)) / size)
        report(" ".join(["prune", *arguments]) + ", a room", *each)
    assert Room.objects.count() == MINE


if __name__ == "__main__":
    main()
