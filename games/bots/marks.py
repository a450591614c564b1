"""The marks that a bot shows. They say what they would from a person, and nothing more."""

from games.rules.the_game import Sight
from games.rules.the_game.piles import backward
from games.rules.the_game.state import MarkKind

CLOSE = 5  # A close card is at most this far from the top of a pile,
BETWEEN = 2  # with at most this many unplayed cards in between.


def wanted_marks(sight: Sight) -> tuple[tuple[int, MarkKind], ...]:
    """A backward step in hand is "leave this for me"; a close card is "small steps please"."""
    marks: list[tuple[int, MarkKind]] = []
    for pile, top in enumerate(sight.piles if any(sight.others) else ()):
        if backward(pile, top) in sight.hand:
            marks.append((pile, "mine"))
        elif holds_close_card(sight, pile):
            marks.append((pile, "small"))
    return tuple(marks)


def holds_close_card(sight: Sight, pile: int) -> bool:
    top, twin = sight.piles[pile], sight.piles[pile ^ 1]
    passed = 0
    for distance in range(1, CLOSE + 1):
        card = top + distance if pile < 2 else top - distance
        if card in sight.hand:
            return True
        passed += card not in sight.gone
        if passed > BETWEEN or card == twin:  # Beyond its twin, a card belongs on the twin.
            break
    return False
