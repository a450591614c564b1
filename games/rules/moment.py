"""All that the rules take from the world, and all that they hand back besides the new state."""

from collections.abc import Collection, Mapping, Sequence
from random import Random
from typing import Any, Literal, Protocol

from msgspec import Struct

from games.rules.options import Twist
from games.rules.refusal import Refused, gettext_noop

# Phrases by number. None stands for words that were hidden or erased.
Words = Mapping[int, str | None]
PhraseKind = Literal["name", "room", "clue", "chat", "category"]


class Presence(Struct, frozen=True):
    online: frozenset[str] = frozenset()
    away: frozenset[str] = frozenset()  # Offline for a minute: others may act in their place.
    gone: frozenset[str] = frozenset()  # Offline for long enough not to be dealt in.


class Speaker(Struct, frozen=True):
    member: str = ""
    player: int | None = None
    name: int | None = None
    is_host: bool = False
    muted: bool = False


class Said(Struct, frozen=True):
    number: int
    kind: PhraseKind
    text: str
    speaker: Speaker
    category: int | None = None


class Drawn(Struct, frozen=True):
    id: int
    subject: str
    low: str
    high: str
    author_id: int | None = None


class Library(Protocol):
    def twists(self, kind: str) -> Sequence[Twist]: ...

    def categories(self, count: int, avoid: Collection[int]) -> Sequence[Drawn]: ...

    def is_guest(self, player: int) -> bool: ...


NOBODY = Speaker()


class Moment(Struct):
    """Made for one change, and thrown away if that is refused."""

    now: float
    random: Random
    library: Library
    presence: Presence
    words: Words
    next_phrase: int
    speaker: Speaker = NOBODY

    said: list[Said] = []
    category_events: list[tuple[int, str]] = []
    finished: list[Any] = []

    def shuffled(self, cards: Collection[int]) -> bytes:
        """Sorted by random 64-bit keys, which take one call to the system and not one a card."""
        keys = memoryview(self.random.randbytes(8 * len(cards))).cast("Q")
        return bytes([card for _, card in sorted(zip(keys, cards, strict=True))])

    def read(self, number: int) -> str | None:
        """A phrase's words, even if it was said in this very change."""
        return next((s.text for s in self.said if s.number == number), self.words.get(number))

    def say(
        self,
        kind: PhraseKind,
        text: str,
        speaker: Speaker | None = None,
        category: int | None = None,
    ) -> int:
        """Store words, and get the number by which state points to them."""
        speaker = speaker or self.speaker
        if speaker.muted:
            raise Refused("muted", gettext_noop("The host has muted you."))
        number = self.next_phrase
        self.next_phrase += 1
        self.said.append(Said(number, kind, text, speaker, category))
        return number
