"""How bad the position is that a turn leaves behind, as far as its player can tell.

A set of cards is an integer with bit N set for card N, so shifting by ten finds backward steps.
A gap counts unseen cards only: passing over a card that is gone, or in one's own hand, is free.
"""

from collections.abc import Iterable
from itertools import accumulate
from math import fsum, sqrt
from operator import mul

from games.bots.weights import Weights, phase_shares, tuned_weights
from games.rules.the_game import Sight
from games.rules.the_game.piles import BURNING, CARDS, Piles, backward, fits

Hand = tuple[int, ...]  # Ascending.

TERMS = (
    # Judge.reach
    "one_pile",  # Unseen cards that only one pile still takes.
    "one_way",  # Unseen cards that only the two piles of one direction take.
    "spread",  # The gap between the two piles of a direction.
    "stranded",  # Unplayed cards that every pile has passed.
    "rescuable",  # Those of them that one backward step could still place.
    "doomed",  # Whether there is a stranded card that is not rescuable.
    # Judge.holding
    "kept",  # Cards left in hand.
    "kept_one_pile",  # Those that at most one pile takes,
    "kept_one_way",  # only the two piles of one direction,
    "kept_each_way",  # or one pile of each direction.
    "near_gaps",  # Their gaps to the nearest pile, on a scale that tells small gaps apart,
    "far_gaps",  # and on one that tells large gaps apart.
    "pairs",  # Pairs ten apart in hand.
    "half_pairs",  # Cards in hand that are ten from an unseen card.
    "steps_held",  # Backward steps in hand.
    "fires_held",  # Burning cards in hand.
    "fire_cover",  # The gap from a new fire to the card in hand that could cover it.
    "hand_emptied",
    "deck_even",  # Whether turns of the minimum would use up the last of the deck exactly.
    # Judge.pile
    "room",  # The square root of the unseen cards that a pile takes.
    "span",  # The distance from its top to its end, in tens.
    "step_unseen",  # Whether its backward step is still to come.
    "touched",  # Whether this turn changed it,
    "jump",  # and by what gap.
    "mine",  # Whether this turn changed a pile marked "leave this for me".
    "small",  # The gap on a pile marked "small steps please",
    "small_again",  # and again for each further player who asked.
    "fire",  # Whether a new fire is left on it,
    "fire_risk",  # and the share of unseen cards that cannot cover it.
)
FATAL = 100_000.0  # Added for each fire that would lose the game: more than all terms together.
NO_PILE = 99  # The gap of a card that no pile takes.
NEAR = [gap / (gap + 2) for gap in range(NO_PILE + 1)]
FAR = [gap / (gap + 10) for gap in range(NO_PILE + 1)]


def bits(cards: Iterable[int]) -> int:
    return sum([1 << card for card in cards])


ALL_CARDS = bits(CARDS)
FIRES = bits(BURNING)


class Judge:
    """Prices the ways in which one turn could end."""

    def __init__(self, sight: Sight, weights: Weights | None = None) -> None:
        self.sight = sight
        self.unseen = ALL_CARDS & ~bits(sight.gone) & ~bits(sight.hand)
        # below[N] is the number of unseen cards under N.
        self.below = [0, *accumulate([self.unseen >> card & 1 for card in range(101)])]
        weights = weights or tuned_weights()[len(sight.others) + 1]
        shares = phase_shares(sight.deck)
        self.weights = [fsum(map(mul, weights[term], shares)) for term in TERMS]
        self.known_piles: dict[tuple[int, int], tuple[float, ...]] = {}

    def cost(self, hand: Hand, piles: Piles) -> float:
        # fsum rounds alike on every Python, so that close calls fall the same way everywhere.
        cost = fsum(map(mul, self.weights, self.terms(hand, piles)))
        for pile in self.sight.due:
            if piles[pile] == self.sight.piles[pile]:
                cost += FATAL
        return cost

    def terms(self, hand: Hand, piles: Piles) -> list[float]:
        """The value of each of `TERMS`."""
        known, held = self.known_piles, bits(hand)
        each = [known.get(top) or self.pile(*top) for top in enumerate(piles)]
        return [
            *self.reach(held, piles),
            *self.holding(hand, held, piles),
            *[a + b + c + d for a, b, c, d in zip(*each, strict=True)],
        ]

    def reach(self, held: int, piles: Piles) -> tuple[float, ...]:
        """How many piles still take each unplayed card."""
        below = self.below
        up, up_far, down, down_far = by_room(piles)
        a, b, c, d = below[up], below[up_far], below[down], below[down_far]
        stranded = rescuable = 0
        if up > down:
            unplayed = self.unseen | held
            stranded = unplayed & ((1 << up) - (1 << down))
            climbing = unplayed >> up << up | 1 << up | 1 << up_far
            falling = unplayed & ((1 << down) - 1) | 1 << down | 1 << down_far
            rescuable = stranded & (climbing >> 10 | falling << 10)
        return (
            max(0, min(a, c) - d) + max(0, b - max(a, c)),
            min(a, d) + below[-1] - max(b, c),
            NEAR[b - a] + NEAR[c - d],
            stranded.bit_count(),
            rescuable.bit_count(),
            stranded != rescuable,
        )

    def holding(self, hand: Hand, held: int, piles: Piles) -> tuple[float, ...]:
        """How well the cards that are kept will play later."""
        sight, below, unseen = self.sight, self.below, self.unseen
        up, up_far, down, down_far = by_room(piles)
        steps = [backward(pile, top) for pile, top in enumerate(piles)]
        one_pile = one_way = each_way = steps_held = 0
        near = far = cover = 0.0
        for card in hand:
            climbs, falls = (card > up) + (card > up_far), (card < down) + (card < down_far)
            if climbs + falls < 2:
                one_pile += 1
            elif not (climbs and falls):
                one_way += 1
            elif climbs == falls == 1:
                each_way += 1
            if card in steps:
                steps_held += steps.count(card)
                continue
            gap = min(
                below[card] - below[up_far if climbs == 2 else up] if climbs else NO_PILE,
                below[down_far if falls == 2 else down] - below[card] if falls else NO_PILE,
            )
            near += NEAR[gap]
            far += FAR[gap]
        if sight.on_fire:
            for pile, top in enumerate(piles):
                if top in BURNING and steps[pile] not in hand:
                    gaps = [abs(below[card] - below[top]) for card in hand if fits(card, pile, top)]
                    cover += FAR[min(gaps)] if gaps else 1
        deck = sight.deck - sight.played - len(sight.hand) + len(hand)
        return (
            len(hand),
            one_pile,
            one_way,
            each_way,
            near,
            far,
            (held & held >> 10).bit_count(),
            (held & unseen >> 10).bit_count() + (held & unseen << 10).bit_count(),
            steps_held,
            sight.on_fire and (held & FIRES).bit_count(),
            cover,
            not hand,
            0 < deck < 12 and sight.minimum > 1 and deck % sight.minimum == 0,
        )

    def pile(self, pile: int, top: int) -> tuple[float, ...]:
        """What one pile offers, and what moving it means to the others."""
        sight, below = self.sight, self.below
        climbs, step, unseen = pile < 2, backward(pile, top), below[-1]
        room = unseen - below[top] if climbs else below[top]
        gap = below[top] - below[sight.piles[pile]]
        jump = NEAR[max(0, gap if climbs else -gap)]
        touched = top != sight.piles[pile]
        small = sight.marks.count((pile, "small"))
        fire = sight.on_fire and top in BURNING
        terms = self.known_piles[pile, top] = (
            sqrt(room),
            (100 - top if climbs else top - 1) / 10,
            step in CARDS and self.unseen >> step & 1,
            touched,
            jump,
            touched and (pile, "mine") in sight.marks,
            jump if small else 0,
            jump * max(0, small - 1),
            fire,
            fire and 1 - room / max(1, unseen),
        )
        return terms


def by_room(piles: Piles) -> tuple[int, int, int, int]:
    """The climbing tops and then the falling ones, the roomier of each two first."""
    a, b, c, d = piles
    if a > b:
        a, b = b, a
    return (a, b, c, d) if c > d else (a, b, d, c)
