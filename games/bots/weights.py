"""What each term of a position costs, by table size and by how much of the deck is left."""

from functools import cache
from pathlib import Path

import msgspec

WEIGHTS_FILE = Path(__file__).with_name("weights.toml")
FULL_DECK = 84

Phases = tuple[float, float, float]  # A full deck, its last card, no deck.
Weights = dict[str, Phases]


@cache
def tuned_weights() -> dict[int, Weights]:
    return msgspec.toml.decode(WEIGHTS_FILE.read_bytes(), type=dict[int, Weights])


def phase_shares(deck: int) -> Phases:
    """Weights slide from the first to the second as the deck runs down, then jump to the third."""
    early = min(1.0, deck / FULL_DECK)
    return (early, 1 - early, 0.0) if deck else (0.0, 0.0, 1.0)
