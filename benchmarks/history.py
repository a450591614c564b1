"""History with 100 stored games, and with 200,000 of which 10,000 are the viewer's.

Two scratch SQLite sites are measured in turn, several times over, in processor time. All their
games go in through `record_games`. Exits non-zero if a page is more than twice as slow when large.
"""

import random
import shutil
import sys
import tracemalloc
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any

from benchmarks.scratch import Work, compare, file_of, seconds, use

# isort: split
from django.core.management import call_command
from django.db import connection, transaction
from django.test import Client
from django.urls import reverse

from content.phrases.models import Phrase
from cooprules.accounts.models import Player, User
from games.bots.selfplay import deals, played_out
from games.history.models import Seat
from games.history.recording import record_games
from games.rules import ito, the_game
from games.rules.game import Outcome
from games.rules.ito.state import Card, Category
from games.rules.options import Twist
from games.rules.room.state import Deal, Finished, Member

SMALL, LARGE, MINE, GAMES_A_ROOM, PLAYERS = 100, 200_000, 10_000, 20, 5_000
ME, NOW, ALLOWED = 1, 1_800_000_000, 2
TWISTS = [Twist(f"twist-{number}", f"Twist {number}") for number in range(5)]
LUCKY = Twist("lucky", "Lucky")  # Never lost with, so a search for that reads every game.
OUTCOMES: list[Outcome] = ["won", "won", "lost", "lost", "abandoned"]
WORDS = ["Ada", "Bo", "Cy", "Dee", "Eli", "Friday club", "Snacks\nDull\nThrilling", "Toast"]
REPLAYS = {
    size: the_game.GAME.record(played_out(next(deals(the_game.Options(), size, 1, 1))))
    for size in range(2, 6)
}

Stored = tuple[int, str, Finished]


def ito_record(size: int, outcome: Outcome) -> ito.Record:
    cards = tuple(Card("ABCDE"[n], str(n), 10 * n + 5, ((8,),)) for n in range(size))
    row = tuple(card.id for card in cards)
    misplaced = ["A"] if outcome == "lost" else []
    return ito.Record(ito.Options(), (Category(7),), cards, (), row, (), misplaced, (), None)


def games_in(room: int, mine: bool) -> Iterator[Stored]:
    """Lower rooms are newer, and the same on both sites."""
    chance = random.Random(room)
    players = [ME] * mine + chance.sample(range(2, PLAYERS), 5)
    for number in range(1, GAMES_A_ROOM + 1):
        size, outcome = chance.randint(2, 5), chance.choice(OUTCOMES)
        roster = tuple(Member(str(n), players[n], n + 1, n) for n in range(size))
        twists = tuple(twist for twist in TWISTS if chance.random() < 0.2)
        twists += (LUCKY,) if outcome == "won" and not twists else ()
        ended = NOW - 10_000 * room + 400 * number
        kind, record = chance.choice(
            [("ito", ito_record(size, outcome)), ("the-game", REPLAYS[size])]
        )
        deal = Deal(number, ended - 300, twists, roster)
        yield room, f"R{room}", Finished(kind, outcome, ended, 6, deal, record)


def fill(games: int, mine: int) -> None:
    rooms = range(1, games // GAMES_A_ROOM + 1)
    my_rooms = rooms[:: games // mine]
    every = (game for room in reversed(rooms) for game in games_in(room, room in my_rooms))
    while batch := list(islice(every, 5000)):
        with transaction.atomic():
            record_games(batch)
    Phrase.objects.bulk_create(
        Phrase(room_key=room, number=number, text=text)
        for room in rooms
        for number, text in enumerate(WORDS, 1)
    )
    assert Seat.objects.filter(player=ME).count() == mine


def build() -> Client:
    use(SMALL)
    call_command("migrate", verbosity=0)
    Player.objects.bulk_create(Player(pk=pk) for pk in range(1, PLAYERS))
    user = User.objects.create_user("ada")
    Player.objects.filter(pk=ME).update(user=user)
    client = Client()
    client.force_login(user)
    connection.close()
    shutil.copy(file_of(SMALL), file_of(LARGE))
    fill(SMALL, SMALL)
    use(LARGE)
    fill(LARGE, MINE)
    return client


def row(name: str, work_for: Callable[[], Work]) -> float:
    return compare(name, (SMALL, LARGE), lambda size: work_for())


def pages(client: Client) -> list[float]:
    def page(address: str) -> Work:
        """`{deep}` stands for a game 30 from the viewer's oldest."""
        deep = Seat.objects.filter(player=ME).order_by("ended_at")[30].game_id
        address = address.format(deep=deep)
        assert client.get(address, follow=True).status_code == 200
        return partial(client.get, address, follow=True)

    number = {finished.kind: finished.deal.number for *_, finished in games_in(1, mine=True)}
    addresses = {
        "the list": "/history/",
        "one of its last pages": "/history/?before={deep}",
        "by game": "/history/?game=ito",
        "by room": "/history/?room=R1",
        "by twist": "/history/?twist=twist-1",
        "by result": "/history/?result=abandoned",
        "by date": "/history/?since=2020-01-01&until=2030-01-01",
        "by twist, game and result": "/history/?twist=twist-1&game=ito&result=abandoned",
        "filters that nothing matches": "/history/?twist=lucky&result=lost",
        "`/api/history`": "/api/history",
        "`/api/history`, nothing matching": "/api/history?twist=lucky&result=lost",
        "statistics": "/history/statistics/",
        "a room's statistics": "/history/statistics/?room=R1",
        "an Ito recap": f"/r/R1/games/{number['ito']}/",
        "a replay, its second look already stored": f"/r/R1/games/{number['the-game']}/",
    }
    return [row(name, partial(page, address)) for name, address in addresses.items()]


def recording(kind: str) -> Work:
    """Without the commit, which belongs to the move."""

    def record(game: Sequence[Stored]) -> None:
        with transaction.atomic():
            record_games(game)
            transaction.set_rollback(True)

    new = (game for game in games_in(LARGE, mine=True) if game[2].kind == kind)
    return partial(record, [next(game for game in new if len(game[2].deal.roster) == 4)])


def exports(client: Client) -> None:
    def download(address: str) -> int:
        response: Any = client.get(address)
        return sum(len(chunk) for chunk in response.streaming_content)

    print("\n| export | games | kB | ms | peak memory, kB |\n| --- | --- | --- | --- | --- |")
    for name, address in {"CSV": "/history/export.csv", "JSON": reverse("account_export")}.items():
        for size, mine in ((SMALL, SMALL), (LARGE, MINE)):
            use(size)
            taken = 1000 * seconds(partial(download, address))
            tracemalloc.start()
            length, peak = download(address), tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            print(f"| {name} | {mine:,} | {length // 1000:,} | {taken:,.0f} | {peak // 1000:,} |")


if __name__ == "__main__":
    browser = build()
    print("| ms | 100 games | 200,000 | ratio |\n| --- | --- | --- | --- |")
    ratios = pages(browser)
    row("recording Ito, 4 players", partial(recording, "ito"))
    row("recording The Game, 4 players", partial(recording, "the-game"))
    exports(browser)
    sys.exit(max(ratios) > ALLOWED)
