"""Running totals, so that statistics cost the same after any number of games.

Each player has their own, overall and for each room, and so never learns of a game they missed.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.db import connection

from cooprules.accounts.models import Player
from games.history.models import ALL_ROOMS, Seat, Streak, Tally

ADD_TO_TALLY = """
    INSERT INTO history_tally AS t
        (player_id, room_key, rules_id, bots, size, won, lost, abandoned, score_sum, best_score)
    VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s, %s)
    ON CONFLICT (player_id, room_key, rules_id, bots, size) DO UPDATE SET
        won = t.won + excluded.won,
        lost = t.lost + excluded.lost,
        abandoned = t.abandoned + excluded.abandoned,
        score_sum = t.score_sum + excluded.score_sum,
        best_score = CASE WHEN t.best_score IS NULL OR excluded.best_score < t.best_score
            THEN excluded.best_score ELSE t.best_score END
"""
EXTEND_STREAK = """
    INSERT INTO history_streak AS s
        (player_id, room_key, kind, bots, latest, longest, ended_at, room_code, room_name)
    VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s)
    ON CONFLICT (player_id, room_key, kind, bots) DO UPDATE SET
        latest = excluded.latest + CASE WHEN %s THEN 0 ELSE s.latest END,
        longest = {greatest}(s.longest, excluded.longest, s.latest + %s),
        ended_at = excluded.ended_at,
        room_code = excluded.room_code,
        room_name = excluded.room_name
"""


class Result(NamedTuple):
    """One player's game."""

    player: int
    room_key: int
    rules: int
    bots: bool
    outcome: str
    ended_at: datetime
    kind: str
    size: int
    score: int | None
    room_code: str
    room_name: int | None


@dataclass(slots=True)
class Totals:
    won: int = 0
    lost: int = 0
    abandoned: int = 0
    score_sum: int = 0
    best_score: int | None = None

    def add(
        self, won: int, lost: int, abandoned: int, score_sum: int, best_score: int | None
    ) -> None:
        self.won += won
        self.lost += lost
        self.abandoned += abandoned
        self.score_sum += score_sum
        if best_score is not None and (self.best_score is None or best_score < self.best_score):
            self.best_score = best_score

    @property
    def decided(self) -> int:
        return self.won + self.lost

    @property
    def win_percent(self) -> int | None:
        return round(100 * self.won / self.decided) if self.decided else None

    @property
    def average_score(self) -> float | None:
        return None if self.best_score is None else self.score_sum / self.decided


@dataclass(slots=True)
class Stretch:
    """Consecutive games, reduced to what it takes to join them to a stored streak."""

    last: Result
    opening: int = 0  # Wins before the first loss.
    broken: bool = False
    latest: int = 0
    longest: int = 0

    def add(self, result: Result) -> None:
        self.last = result
        if result.outcome == "won":
            self.opening += not self.broken
            self.latest += 1
            self.longest = max(self.longest, self.latest)
        elif result.outcome == "lost":
            self.broken, self.latest = True, 0


def count(results: Iterable[Result]) -> None:
    """Add results, oldest first, to their players' totals."""
    totals: dict[tuple[int, int, int, bool, int], Totals] = defaultdict(Totals)
    stretches: dict[tuple[int, int, str, bool], Stretch] = {}
    for each in results:
        won, lost = each.outcome == "won", each.outcome == "lost"
        for room in (ALL_ROOMS, each.room_key):
            totals[each.player, room, each.rules, each.bots, each.size].add(
                won, lost, not (won or lost), each.score or 0, each.score
            )
            stretches.setdefault((each.player, room, each.kind, each.bots), Stretch(each)).add(each)

    ops = connection.ops
    greatest = "max" if connection.vendor == "sqlite" else "greatest"
    # Sorted, so that two workers lock shared rows in the same order.
    tally_rows = [
        (*key, t.won, t.lost, t.abandoned, t.score_sum, t.best_score)
        for key, t in sorted(totals.items())
    ]
    streak_rows = [
        (
            *(*key, s.latest, s.longest, ops.adapt_datetimefield_value(s.last.ended_at)),
            *(s.last.room_code, s.last.room_name, s.broken, s.opening),
        )
        for key, s in sorted(stretches.items())
    ]
    with connection.cursor() as cursor:
        cursor.executemany(ADD_TO_TALLY, tally_rows)
        cursor.executemany(EXTEND_STREAK.format(greatest=greatest), streak_rows)


def recount(player: int) -> None:
    """Work a player's totals out afresh, after games have been moved to them."""
    # The lock keeps a game that ends meanwhile from being counted twice, or not at all.
    Player.objects.select_for_update().filter(pk=player).first()
    Tally.objects.filter(player=player).delete()
    Streak.objects.filter(player=player).delete()
    rows = (
        Seat.objects.filter(player=player)
        .order_by("ended_at", "game")
        .values_list(
            *("player", "room_key", "rules", "bots", "outcome", "ended_at", "rules__kind"),
            *("game__size", "game__score", "game__room_code", "game__room_name"),
        )
    )
    count(map(Result._make, rows.iterator()))
