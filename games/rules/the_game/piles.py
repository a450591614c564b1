"""Where a card may go."""

from bisect import bisect
from collections.abc import Sequence

CARDS = range(2, 100)
START = (1, 1, 100, 100)  # Piles 0 and 1 climb; 2 and 3 fall.
BURNING = frozenset({22, 33, 44, 55, 66, 77})
Piles = tuple[int, ...]


def backward(pile: int, top: int) -> int:
    """The card that is exactly ten the other way."""
    return top - 10 if pile < 2 else top + 10


def fits(card: int, pile: int, top: int) -> bool:
    return (card > top if pile < 2 else card < top) or card == backward(pile, top)


def playable(hand: list[int], pile: int, top: int) -> list[int]:
    """The cards of an ascending hand that fit. They are found by halving: every view needs them."""
    step = backward(pile, top)
    if pile < 2:
        above = hand[bisect(hand, top) :]
        return [step, *above] if step in hand else above
    below = hand[: bisect(hand, top)]
    return [*below, step] if step in hand else below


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
