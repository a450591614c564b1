"""Where a card may go."""

from collections.abc import Sequence
from functools import cache

CARDS = range(2, 100)
START = (1, 1, 100, 100)  # Piles 0 and 1 climb; 2 and 3 fall.
BURNING = frozenset({22, 33, 44, 55, 66, 77})
Piles = tuple[int, ...]


def backward(pile: int, top: int) -> int:
    """The card that is exactly ten the other way."""
    return top - 10 if pile < 2 else top + 10


def fits(card: int, pile: int, top: int) -> bool:
    return (card > top if pile < 2 else card < top) or card == backward(pile, top)


@cache
def demands(pile: int, top: int) -> tuple[bytes, int]:
    """The cards that do not fit, and the one that steps back. Kept, since every view needs them."""
    return bytes(card for card in CARDS if not fits(card, pile, top)), backward(pile, top)


def covered(piles: Piles, pile: int, card: int) -> Piles:
    return (*piles[:pile], card, *piles[pile + 1 :])


def can_play(hand: Sequence[int], piles: Piles, count: int) -> bool:
    """Whether some order of play gets rid of `count` cards."""
    if count <= 0:
        return True
    for card in hand:
        for pile, top in enumerate(piles):
            if fits(card, pile, top) and (
                count == 1
                or can_play([c for c in hand if c != card], covered(piles, pile, card), count - 1)
            ):
                return True
    return False
