"""The rooms that a player has played in. Closed rooms are among them; others' rooms are not."""

from dataclasses import dataclass

from django.db.models import QuerySet

from games.history.models import ALL_ROOMS, Streak
from games.history.words import words_for

RECENT = 15


@dataclass(frozen=True)
class PastRoom:
    key: int
    code: str
    name: str | None

    def __str__(self) -> str:
        return f"{self.name} ({self.code})" if self.name else self.code


def visits(player: int) -> QuerySet[Streak]:
    return Streak.objects.filter(player=player).exclude(room_key=ALL_ROOMS).order_by("-ended_at")


def named(streaks: QuerySet[Streak]) -> list[PastRoom]:
    rooms: dict[str, tuple[int, int | None]] = {}
    for code, key, name in streaks.values_list("room_code", "room_key", "room_name"):
        if len(rooms) < RECENT:
            rooms.setdefault(code, (key, name))
    words = words_for(rooms.values())
    return [PastRoom(key, code, words.get((key, name or 0))) for code, (key, name) in rooms.items()]


def recent_rooms(player: int) -> list[PastRoom]:
    return named(visits(player)[: RECENT * 3])  # A room has a row for each game played in it.


def room_by_code(player: int, code: str) -> PastRoom | None:
    """The latest, should a code have been used again."""
    return next(iter(named(visits(player).filter(room_code=code.upper())[:1])), None)
