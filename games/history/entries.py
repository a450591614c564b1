"""A stored game in words: what every list, recap and export says of it."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from content.guides.models import Origin
from games.history import facts
from games.history.models import Game, Outcome
from games.history.words import Words, words_for
from games.rules.catalog import GAMES
from games.rules.ito.views import EVERYDAY_OBJECTS


@dataclass(frozen=True)
class Person:
    id: str
    name: str
    colour: int
    bot: bool
    you: bool

    def __str__(self) -> str:
        return _("%(name)s (bot)") % {"name": self.name} if self.bot else self.name


@dataclass(frozen=True)
class Scale:
    subject: str
    low: str = ""
    high: str = ""


@dataclass
class Entry:
    game: Game
    words: Words
    yours: Collection[str] = ()  # The viewer's ids in the roster.

    def text(self, number: int | None) -> str | None:
        return None if number is None else self.words.get((self.game.room_key, number))

    @property
    def title(self) -> str:
        return title_of(self.game.rules.kind)

    @property
    def result(self) -> str:
        return str(Outcome(self.game.outcome).label)

    @property
    def room_name(self) -> str | None:
        return self.text(self.game.room_name)

    @cached_property
    def people(self) -> dict[str, Person]:
        return {
            each.id: Person(
                each.id,
                self.text(each.name) or _("Someone"),
                each.colour,
                each.bot,
                each.id in self.yours,
            )
            for each in self.game.summary.roster
        }

    @cached_property
    def scales(self) -> list[Scale]:
        """The categories, with their ends as written: a twist may have swapped them."""
        scales = []
        for number in self.game.summary.categories:
            if number is None:
                scales.append(Scale(*map(_, EVERYDAY_OBJECTS)))
            else:
                scales.append(Scale(*(self.text(number) or _("Category removed")).split("\n", 2)))
        return scales

    @property
    def margin(self) -> str:
        """How near the table came."""
        return margin_of(self.game.rules.kind, self.game.score) if self.game.score else ""

    @property
    def twists(self) -> list[tuple[facts.Twist, str]]:
        labels = dict(Origin.choices)
        return [(t, str(labels.get(t.origin, t.origin))) for t in self.game.rules.twists]

    @property
    def minutes(self) -> int:
        return max(1, round((self.game.ended_at - self.game.started_at).total_seconds() / 60))


def title_of(kind: str) -> str:
    return _(GAMES[kind].title) if kind in GAMES else kind


def margin_of(kind: str, score: int) -> str:
    if kind == "ito":
        text = ngettext("%(count)s card out of place", "%(count)s cards out of place", score)
    else:
        text = ngettext("%(count)s card left", "%(count)s cards left", score)
    return text % {"count": score}


def headline_phrases(game: Game) -> Iterator[int | None]:
    yield game.room_name
    yield from (holder.name for holder in game.summary.roster)
    yield from game.summary.categories


def entries(games: Sequence[tuple[Game, str]], more: Iterable[tuple[int, int]] = ()) -> list[Entry]:
    """From games with the viewer's `Seat.members`. `more` are other phrases to read with them."""
    wanted = [(game.room_key, n) for game, _members in games for n in headline_phrases(game)]
    words = words_for([*wanted, *more])
    return [Entry(game, words, members.split()) for game, members in games]
