"""A player's games as CSV and as JSON, read a batch at a time so that memory stays flat."""

import csv
import io
from collections.abc import Iterator
from typing import Any

import msgspec

from cooprules.accounts import exports
from cooprules.accounts.models import Player
from cooprules.spreadsheets import safe_cell
from games.history import facts
from games.history.entries import Entry, entries
from games.history.models import Seat
from games.history.paging import newest_first, older_than
from games.history.recaps import phrases_in_record

BATCH = 100
COLUMNS = (
    *("ended_at", "minutes", "game", "result", "score", "table_size", "players", "bots", "hints"),
    *("twists", "categories", "room", "room_name", "number"),
)


def batches(player: int, records: bool) -> Iterator[list[Entry]]:
    """Each batch is its own query, so a slow download holds no cursor or snapshot open."""
    seats = newest_first(Seat.objects.filter(player=player)).select_related("game__rules")
    seats = seats.defer("game__stored_review", *([] if records else ["game__stored_record"]))
    batch = list(seats[:BATCH])
    while batch:
        more = [each for seat in batch for each in phrases_in_record(seat.game)] if records else []
        yield entries([(seat.game, seat.members) for seat in batch], more)
        batch = list(older_than(seats, batch[-1].ended_at, batch[-1].game_id)[:BATCH])


def as_csv(player: int) -> Iterator[str]:
    yield "\ufeff" + lines([list(COLUMNS)])  # The mark tells spreadsheets that this is UTF-8.
    for batch in batches(player, records=False):
        yield lines([cells(entry) for entry in batch])


def lines(rows: list[list[Any]]) -> str:
    text = io.StringIO()
    # Quoted, or a spreadsheet that splits on semicolons would find a cell inside someone's name.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [safe_cell(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue()


def cells(entry: Entry) -> list[Any]:
    game = entry.game
    return [
        game.ended_at.isoformat(timespec="seconds"),
        entry.minutes,
        entry.title,
        game.outcome,
        game.score,
        game.size,
        " / ".join(map(str, entry.people.values())),
        sum(person.bot for person in entry.people.values()),
        game.summary.hints,
        str(game.rules),
        " / ".join(scale.subject for scale in entry.scales),
        game.room_code,
        entry.room_name,
        game.number,
    ]


def as_data(entry: Entry) -> dict[str, Any]:
    game = entry.game
    return {
        "game": game.rules.kind,
        "outcome": game.outcome,
        "url": game.get_absolute_url(),
        "started_at": game.started_at,
        "ended_at": game.ended_at,
        "room": game.room_code,
        "room_name": entry.room_name,
        "number": game.number,
        "score": game.score,
        "hints": game.summary.hints,
        "twists": msgspec.to_builtins(game.rules.twists),
        "players": [{"id": p.id, "name": p.name, "bot": p.bot} for p in entry.people.values()],
    }


def games_of(player: Player) -> Iterator[dict[str, Any]]:
    for batch in batches(player.pk, records=True):
        for entry in batch:
            game = entry.game
            numbers = [*game.summary.categories, *(n for _room, n in phrases_in_record(game))]
            yield as_data(entry) | {
                "you": list(entry.yours),
                "format": game.format,
                "record": facts.unpack(game.stored_record, dict),
                "phrases": {number: entry.text(number) for number in numbers if number},
            }


exports.register("games", games_of)
