"""A game of The Game, turn by turn. It follows the stored cards, and judges no move's legality."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.history import facts
from games.history.entries import Entry, Person

START = (1, 1, 100, 100)
BIG_JUMP = 20


@dataclass(frozen=True)
class Play:
    card: int
    pile: int
    under: int

    @property
    def distance(self) -> int:
        return self.card - self.under if climbs(self.pile) else self.under - self.card

    @property
    def backward(self) -> bool:
        return self.distance < 0

    @property
    def big_jump(self) -> bool:
        return self.distance >= BIG_JUMP

    @property
    def direction(self) -> str:
        return "climb" if climbs(self.pile) else "fall"

    @property
    def letter(self) -> str:
        return "ABCD"[self.pile]


@dataclass(frozen=True)
class Turn:
    number: int
    by: Person
    hand: list[int]
    plays: list[Play]
    piles: list[int]  # As it ended.
    played: int  # In the whole game so far.
    events: list[str]  # Just after it.


@dataclass(frozen=True)
class Replay:
    record: facts.TheGame
    turns: list[Turn]
    events: list[str]
    hands: list[tuple[Person, list[int]]]
    ending: str

    @property
    def plays(self) -> list[Play]:
        return [play for turn in self.turns for play in turn.plays]

    @property
    def backward_steps(self) -> int:
        return sum(play.backward for play in self.plays)

    @property
    def big_jumps(self) -> int:
        return sum(play.big_jump for play in self.plays)

    @property
    def piles(self) -> list[tuple[str, int]]:
        return list(zip(pile_names(), self.turns[-1].piles if self.turns else START, strict=True))

    @property
    def in_deck(self) -> int:
        return self.record.cards_left - sum(map(len, self.record.hands.values()))


def climbs(pile: int) -> bool:
    return pile < 2


def pile_names() -> tuple[str, ...]:
    return _("Climbing A"), _("Climbing B"), _("Falling C"), _("Falling D")


def laid(piles: Sequence[int], plays: Iterable[tuple[int, int]]) -> tuple[list[Play], list[int]]:
    """The plays with the cards that they covered, and the piles afterwards."""
    tops, told = list(piles), []
    for card, pile in plays:
        told.append(Play(card, pile, tops[pile]))
        tops[pile] = card
    return told, tops


def replay(entry: Entry, record: facts.TheGame) -> Replay:
    people = entry.people
    events = [(each.after_turns, departure(people, each)) for each in record.departures]
    turns, piles, played = [], list(START), 0
    for number, turn in enumerate(record.turns, 1):
        plays, piles = laid(piles, turn.plays)
        played += len(plays)
        after = [text for after_turns, text in events if after_turns == number]
        turns.append(Turn(number, people[turn.by], turn.hand, plays, piles, played, after))
    endings = {
        "stuck": _("The last turn could not reach the minimum."),
        "conceded": _("The last turn fell short of the minimum, and the loss was accepted."),
        "fire": _("A burning card was not covered in time."),
    }
    return Replay(
        record,
        turns,
        [text for _after, text in events],
        [(people[member], hand) for member, hand in record.hands.items() if hand],
        endings.get(record.ending or "", ""),
    )


def departure(people: dict[str, Person], left: facts.Departure) -> str:
    text = {
        "substitute": _("%(name)s left, and %(substitute)s took over their hand."),
        "deck": _("%(name)s left, and their hand was shuffled into the deck."),
        "others": _("%(name)s left, and their hand was dealt round the others."),
        "nobody": _("%(name)s left, and there was nobody to go on."),
    }[left.hand_to]
    return text % {"name": people[left.member], "substitute": people.get(left.substitute or "")}
