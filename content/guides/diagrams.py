"""Diagrams of cards, written as fenced blocks so that editors can change them.

    ```row The caption
    6 A hamster
    58 A goose
    ```

A card that goes against the direction of its line is marked: a reversal in a `row`, a backward
step on a `climbing` or `falling` pile.
"""

import re

from django.template.loader import render_to_string

DIRECTIONS = {"row": 1, "climbing": 1, "falling": -1}
CARD = re.compile(r"([0-9]{1,3})(?:\s+(.*))?")
CLASSES = {
    "figure": {"diagram", *DIRECTIONS},
    "li": {"against"},
    "span": {"card", "clue", "visually-hidden"},
}


def draw(info: str, lines: str) -> str | None:
    """The diagram's HTML, or None if the block is not a diagram."""
    kind, _, caption = info.strip().partition(" ")
    found = [CARD.fullmatch(line.strip()) for line in lines.splitlines() if line.strip()]
    cards = [(int(card[1]), card[2] or "") for card in found if card]
    if kind not in DIRECTIONS or not cards or len(cards) < len(found):
        return None
    drawn = [
        {"number": number, "clue": clue, "against": (number - before) * DIRECTIONS[kind] < 0}
        for (number, clue), (before, _) in zip(cards, [cards[0], *cards], strict=False)
    ]
    return render_to_string(
        "guides/diagram.html", {"kind": kind, "caption": caption, "cards": drawn}
    )
