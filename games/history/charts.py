"""Where the marks of each chart go. Places are in per cent, so that text keeps its size."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.history.replay import START, Play


def percent(part: float, whole: float) -> str:
    """Text, because a template would write a number in the reader's own notation."""
    return f"{100 * part / (whole or 1):.2f}%"


@dataclass(frozen=True)
class Mark:
    x: str
    y: str
    play: Play


@dataclass(frozen=True)
class PileChart:
    """Each pile's top card against the number of cards played."""

    width: int
    paths: list[str]
    marks: list[Mark]
    levels: list[tuple[int, str]]


def pile_chart(plays: Sequence[Play]) -> PileChart:
    width, paths, marks = len(plays), [f"M0 {100 - top}" for top in START], []
    for count, play in enumerate(plays, 1):
        paths[play.pile] += f"H{count - 1}L{count} {100 - play.card}"
        if play.backward or play.big_jump:
            marks.append(Mark(percent(count, width), percent(100 - play.card, 100), play))
    levels = [(level, percent(100 - level, 100)) for level in (1, 25, 50, 75, 100)]
    return PileChart(width, [f"{path}H{width}" for path in paths], marks, levels)


@dataclass(frozen=True)
class Column:
    x: str
    y: str
    outcome: str
    score: int


@dataclass(frozen=True)
class ScoreChart:
    """A stem for each game, as tall as its score. A win lies on the base line."""

    columns: list[Column]
    levels: list[tuple[int, str]]


def score_chart(games: Sequence[tuple[str, int]]) -> ScoreChart:
    worst = max((score for _outcome, score in games), default=0)
    top = max(2, worst + -worst % (10 if worst > 10 else 2))
    return ScoreChart(
        [
            Column(percent(n + 0.5, len(games)), percent(top - score, top), outcome, score)
            for n, (outcome, score) in enumerate(games)
        ],
        [(level, percent(top - level, top)) for level in (0, top // 2, top)],
    )
