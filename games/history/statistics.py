"""How the tables that a player sat at have fared at one game, overall or in one room."""

from collections import defaultdict
from dataclasses import dataclass

import msgspec
from django import forms
from django.utils.translation import gettext_lazy as _

from games.history.charts import ScoreChart, percent, score_chart
from games.history.entries import title_of
from games.history.filters import RoomForm
from games.history.models import ALL_ROOMS, Outcome, RuleSet, Seat, Streak, Tally
from games.history.paging import newest_first
from games.history.tallies import Totals

RECENT_GAMES = 30


class Choice(RoomForm):
    bots = forms.BooleanField(label=_("With bots"), required=False)
    page = forms.IntegerField(label=_("Page"), required=False, min_value=1)


@dataclass(frozen=True)
class Tab:
    kind: str
    bots: bool
    current: bool

    @property
    def title(self) -> str:
        return title_of(self.kind)


@dataclass(frozen=True)
class SizeBar:
    size: int
    totals: Totals
    won: str
    decided: str


@dataclass(frozen=True)
class Line:
    rules: RuleSet
    size: int
    totals: Totals


@dataclass(frozen=True)
class Statistics:
    tabs: list[Tab]
    streak: Streak
    totals: Totals
    sizes: list[SizeBar]
    lines: list[Line]  # Most played first.
    recent: ScoreChart


def statistics(choice: Choice) -> Statistics | None:
    """None if the player has no games there."""
    if choice.cleaned_data["room"] and not choice.past_room:
        return None
    room = choice.past_room.key if choice.past_room else ALL_ROOMS
    streaks = list(Streak.objects.filter(player=choice.player, room_key=room))
    if not streaks:
        return None
    kind, bots = choice.cleaned_data["game"], choice.cleaned_data["bots"]
    streak = max(streaks, key=lambda s: (s.kind == kind, s.bots == bots, s.ended_at))
    rule_sets = {rules.pk: rules for rules in choice.rule_sets if rules.kind == streak.kind}
    wanted = {"player": choice.player, "rules__in": list(rule_sets), "bots": streak.bots}

    tallies = Tally.objects.filter(room_key=room, **wanted).values_list(
        "rules", "size", "won", "lost", "abandoned", "score_sum", "best_score"
    )
    totals, by_size = Totals(), defaultdict[int, Totals](Totals)
    plays_as = {pk: way_of_playing(rules) for pk, rules in rule_sets.items()}
    lines: dict[tuple[bytes, int], Line] = {}
    for rules, size, won, lost, abandoned, score_sum, best_score in tallies:
        line = lines.setdefault((plays_as[rules], size), Line(rule_sets[rules], size, Totals()))
        for each in (totals, by_size[size], line.totals):
            each.add(won, lost, abandoned, score_sum, best_score)

    seats = Seat.objects.filter(**wanted).exclude(outcome=Outcome.ABANDONED)
    seats = newest_first(seats.filter(room_key=room) if room else seats)
    recent = list(seats.values_list("outcome", "game__score")[:RECENT_GAMES])
    most = max((each.decided for each in by_size.values()), default=0)
    return Statistics(
        [Tab(s.kind, s.bots, s is streak) for s in sorted(streaks, key=lambda s: (s.bots, s.kind))],
        streak,
        totals,
        [
            SizeBar(size, each, percent(each.won, most), percent(each.decided, most))
            for size, each in sorted(by_size.items())
            if each.decided
        ],
        sorted(lines.values(), key=lambda line: (-line.totals.decided, line.size, line.rules.pk)),
        score_chart([(outcome, score) for outcome, score in reversed(recent) if score is not None]),
    )


def way_of_playing(rules: RuleSet) -> bytes:
    """A twist that was only reworded is still the same rule; one with new options is not."""
    return msgspec.json.encode([(t.slug, t.options) for t in rules.twists], order="sorted")
