"""Gathers what a moderator needs to see beside each entry. Nothing here reads a room or a game."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from content.categories.duplicates import Likely, likely_duplicates
from content.categories.models import Category, Words
from content.moderation import submissions
from content.moderation.models import Entry


@dataclass
class Card:
    entry: Entry
    rows: list[tuple[Words, list[Likely]]] = field(default_factory=list)
    total: int = 0  # A list's unreviewed categories, of which `rows` may be only the first.
    category: Category | None = None  # The one that was reported.


def cards(entries: Sequence[Entry], most_rows: int | None) -> list[Card]:
    keys = [entry.category_key for entry in entries if entry.category_key]
    reported = Category.objects.select_related("category_list").in_bulk(keys)
    made = [Card(entry, category=reported.get(entry.category_key)) for entry in entries]
    rows: list[tuple[Card, Words]] = []
    for card in made:
        entry = card.entry
        if entry.state != Entry.State.WAITING:
            continue
        if entry.kind == Entry.Kind.SUGGESTION:
            rows.append((card, entry.suggestion))
        elif entry.kind == Entry.Kind.LIST and entry.category_list:
            unreviewed = submissions.unreviewed(entry.category_list)
            card.total = unreviewed.count()
            rows += ((card, category) for category in unreviewed[:most_rows])
    found = likely_duplicates([words for _, words in rows])
    for (card, words), likely in zip(rows, found, strict=True):
        card.rows.append((words, likely))
    return made
