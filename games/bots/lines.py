"""Lines of play: cards laid one after another in a turn."""

from collections.abc import Iterable
from typing import NamedTuple

from games.bots.judge import Hand
from games.rules.the_game import Sight
from games.rules.the_game.piles import Piles, backward, covered, fits

Plays = tuple[tuple[int, int], ...]  # Card and pile.
LONGEST_LINE_POSITIONS = 1500


class Line(NamedTuple):
    """Some plays, and the hand and piles that they leave."""

    plays: Plays
    hand: Hand
    piles: Piles

    def then(self, card: int, pile: int) -> "Line":
        plays, hand, piles = self
        at = hand.index(card)
        return Line((*plays, (card, pile)), hand[:at] + hand[at + 1 :], covered(piles, pile, card))


def line_from(sight: Sight, plays: Iterable[tuple[int, int]] = ()) -> Line:
    line = Line((), sight.hand, sight.piles)
    for card, pile in plays:
        line = line.then(card, pile)
    return line


def skipped(sight: Sight, plays: Plays) -> int:
    """The room that plays cost: unplayed cards passed over, less those won back, pile by pile."""
    gone = sight.gone.union(card for card, _ in plays)
    total = 0
    for pile, (old, new) in enumerate(zip(sight.piles, line_from(sight, plays).piles, strict=True)):
        between = sum(card not in gone for card in range(min(old, new) + 1, max(old, new)))
        total += between if (new > old) == (pile < 2) else -between
    return total


def longest_line(start: Line, enough: int) -> Plays:
    """The most cards that can be laid, up to `enough`, whatever they do to the piles."""
    enough = min(enough, len(within_reach(start)))
    best, stack = start.plays, [start]
    seen: set[tuple[object, ...]] = set()
    while stack and len(best) < enough and len(seen) < LONGEST_LINE_POSITIONS:
        line = stack.pop()
        position = (line.hand, *sorted(line.piles[:2]), *sorted(line.piles[2:]))
        if position in seen:
            continue
        seen.add(position)
        best = max(best, line.plays, key=len)
        if len(line.plays) + len(within_reach(line)) <= len(best):
            continue
        moves = [
            (card - top if pile < 2 else top - card, card, pile)
            for pile, top in enumerate(line.piles)
            for card in line.hand
            if fits(card, pile, top)
        ]
        stack += [line.then(card, pile) for _, card, pile in sorted(moves, reverse=True)]
    return best


def within_reach(line: Line) -> set[int]:
    """The cards that fit now, or could after backward steps. No other card can be laid."""
    reached: set[int] = set()
    for pile, top in enumerate(line.piles):
        tops, furthest_back = {top}, top
        for card in reversed(line.hand) if pile < 2 else line.hand:
            if fits(card, pile, top) or any(card == backward(pile, other) for other in tops):
                furthest_back = card
            tops.add(card)
        reached.update(
            card
            for card in line.hand
            if card == furthest_back or fits(card, pile, top) or fits(card, pile, furthest_back)
        )
    return reached
