"""Choosing a turn: a beam search over lines of play, one card deeper at a time."""

from collections.abc import Iterator
from functools import lru_cache
from math import inf
from typing import NamedTuple

from msgspec import Struct

from games.bots.judge import FATAL, Hand, Judge
from games.bots.lines import Line, Plays, line_from, longest_line
from games.rules.the_game import Sight
from games.rules.the_game.piles import Piles, backward

POSITIONS = 500  # The most that one search judges.


class Plan(Struct, frozen=True):
    plays: Plays  # The rest of the turn. With none, the turn ends.


class Breadth(NamedTuple):
    lines: int  # Extended at each length.
    cards: int  # The nearest so many are tried on each pile.
    margin: float  # A line that costs this much more than the best whole turn is dropped.


NARROW = Breadth(lines=4, cards=2, margin=15)
WIDE = Breadth(lines=12, cards=4, margin=15)


@lru_cache(maxsize=256)  # A turn is planned again before each of its cards.
def plan_turn(sight: Sight) -> Plan:
    """The best rest of this turn; or the longest line, if none reaches the minimum."""
    judge = Judge(sight)
    if not judge.unseen:  # These are the last cards, so there is nothing to keep room for.
        return Plan(longest_line(line_from(sight), len(sight.hand)))
    turns = whole_turns(judge, NARROW)
    if not turns or min(turns)[0] > FATAL / 2:
        turns += whole_turns(judge, WIDE)
    if not turns:
        return Plan(longest_line(line_from(sight), sight.minimum - sight.played))
    return Plan(min(turns)[1].plays)


def whole_turns(judge: Judge, breadth: Breadth) -> list[tuple[float, Line]]:
    """Promising lines that reach the minimum, each with its cost."""
    sight = judge.sight
    owed = max(0, sight.minimum - sight.played)
    by_length: list[list[tuple[float, Line]]] = [[] for _ in range(len(sight.hand) + 1)]
    seen: set[tuple[Hand, Piles]] = set()

    def consider(line: Line) -> None:
        plays, hand, piles = line
        if (hand, piles) in seen or len(seen) >= POSITIONS:
            return
        seen.add((hand, piles))
        by_length[len(plays)].append((judge.cost(hand, piles), line))
        # A jump that sets up a backward step looks bad until the step is taken: take it at once.
        if plays:
            card, pile = plays[-1]
            if (step := backward(pile, card)) in hand:
                consider(line.then(step, pile))

    consider(line_from(sight))
    best = inf
    for length, lines in enumerate(by_length):
        lines.sort()
        if lines and length >= owed:
            best = min(best, lines[0][0])
        for cost, line in lines[: breadth.lines]:
            if best < FATAL / 2 and cost > best + breadth.margin:
                break
            for card, pile in worth_trying(line, breadth.cards):
                consider(line.then(card, pile))
    return [turn for lines in by_length[owed:] for turn in lines]


def worth_trying(line: Line, nearest: int) -> Iterator[tuple[int, int]]:
    """For each pile: its backward step, its nearest cards, and any that sets up a backward step."""
    _, hand, piles = line
    for pile, top in enumerate(piles):
        if (step := backward(pile, top)) in hand:
            yield step, pile
        ahead = [c for c in hand if c > top] if pile < 2 else [c for c in hand[::-1] if c < top]
        for rank, card in enumerate(ahead):
            if rank < nearest or backward(pile, card) in hand:
                yield card, pile
