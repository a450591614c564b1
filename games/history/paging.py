"""Pages of games, newest first. A page is found from the game next to it, never by counting."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet

from games.history.entries import Entry, entries
from games.history.filters import Filters
from games.history.models import Game, Seat

PAGE_SIZE = 20


@dataclass
class Page:
    entries: list[Entry]
    newer: int | None = None  # The game that the next newer page comes `after`.
    older: int | None = None  # The game that the next older page comes `before`.


def older_than(seats: QuerySet[Seat], ended_at: datetime, game: int) -> QuerySet[Seat]:
    return seats.filter(ended_at__lte=ended_at).exclude(ended_at=ended_at, game__gte=game)


def newer_than(seats: QuerySet[Seat], ended_at: datetime, game: int) -> QuerySet[Seat]:
    return seats.filter(ended_at__gte=ended_at).exclude(ended_at=ended_at, game__lte=game)


def newest_first(seats: QuerySet[Seat]) -> QuerySet[Seat]:
    return seats.order_by("-ended_at", "-game")


def page_of(filters: Filters) -> Page:
    seats = newest_first(filters.seats())
    after = filters.cleaned_data["after"]
    if cursor := after or filters.cleaned_data["before"]:
        mark = Seat.objects.filter(player=filters.player, game=cursor).first()
        if mark is None:
            return Page([])
        beyond = newer_than if after else older_than
        seats = beyond(seats.reverse() if after else seats, mark.ended_at, cursor)

    # Ids alone come from the index, however many games a filter has to pass over.
    ids = list(seats.values_list("game", flat=True)[: PAGE_SIZE + 1])
    more, ids = len(ids) > PAGE_SIZE, ids[:PAGE_SIZE]
    if not ids:
        return Page([])
    if after:
        ids.reverse()
    has_newer, has_older = (more, True) if after else (bool(cursor), more)
    found = (
        Game.objects.select_related("rules").defer("stored_record", "stored_review").in_bulk(ids)
    )
    return Page(
        entries([(found[pk], "") for pk in ids if pk in found]),
        ids[0] if has_newer else None,
        ids[-1] if has_older else None,
    )
