"""The home page's search: games by players and time, then words in guides and twists."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TypeVar

from django import forms
from django.utils.translation import gettext_lazy as _

from content.guides.models import MOST_PLAYERS, Guide, Question, Section, Twist

MOST_PASSAGES = 12
MOST_TWISTS = 24
Searched = TypeVar("Searched", Twist, Section | Question)


class FinderForm(forms.Form):
    players = forms.IntegerField(
        label=_("Players"),
        required=False,
        min_value=1,
        max_value=MOST_PLAYERS,
        widget=forms.NumberInput({"placeholder": _("Any"), "inputmode": "numeric"}),
    )
    minutes = forms.IntegerField(
        label=_("Minutes to spare"),
        required=False,
        min_value=1,
        max_value=1440,
        widget=forms.NumberInput({"placeholder": _("Any"), "inputmode": "numeric"}),
    )
    q = forms.CharField(
        label=_("Search rules and twists"),
        required=False,
        max_length=200,
        widget=forms.SearchInput({"placeholder": _("Try “backward step”")}),
    )


@dataclass(frozen=True)
class Found:
    guides: list[Guide]
    twists: list[Twist]
    passages: list[Section | Question] = field(default_factory=list)

    @property
    def first_twists(self) -> list[Twist]:
        return self.twists[:MOST_TWISTS]


def find(players: int | None = None, minutes: int | None = None, q: str = "") -> Found:
    fitting = Guide.objects.filter(published=True)
    if players:
        fitting = fitting.filter(min_players__lte=players, max_players__gte=players)
    if minutes:
        fitting = fitting.filter(minutes__lte=minutes)
    guides = list(fitting)
    in_order = ("guide__position", "guide", "position", "pk")
    twists = list(Twist.objects.public().filter(guide__in=guides).order_by(*in_order))
    if not q:
        return Found(guides, twists)

    words = set(folded(q).split()) or {q}
    passages: list[Section | Question] = [
        *Section.objects.public().filter(guide__in=guides).order_by(*in_order),
        *Question.objects.public().filter(guide__in=guides).order_by(*in_order),
    ]
    twists, passages = matching(twists, words), matching(passages, words)
    with_passage = {passage.guide_id for passage in passages}
    guides = [
        guide
        for guide in guides
        if guide.pk in with_passage or among(words, f"{guide.name} {guide.summary}") == words
    ]
    return Found(guides, twists, passages[:MOST_PASSAGES])


def matching(parts: Iterable[Searched], words: set[str]) -> list[Searched]:
    """The parts with every word in them or in their game's name; the best-named come first."""

    def has_all(part: Searched) -> bool:
        summary = part.summary if isinstance(part, Twist) else ""
        return among(words, f"{part.guide.name} {part.name} {summary} {part.body}") == words

    return sorted(filter(has_all, parts), key=lambda part: -len(among(words, part.name)))


def among(words: set[str], text: str) -> set[str]:
    """The words that start a word of the text. Scripts written without spaces match anywhere."""
    text = f" {folded(text)}"
    return {word for word in words if (f" {word}" if word.isascii() else word) in text}


# Done here because SQLite's own comparisons ignore case in ASCII only.
@lru_cache(maxsize=4096)
def folded(text: str) -> str:
    """The words alone: no case, accents, apostrophes or link addresses."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    bare = re.sub(r"\]\([^()\s]*\)|['’\u0300-\u036f]", "", letters)
    return " ".join(re.findall(r"\w+", bare))
