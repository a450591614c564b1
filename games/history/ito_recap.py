"""A game of Ito, as its recap tells it."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.history import facts
from games.history.charts import percent
from games.history.entries import Entry, Person, Scale


@dataclass(frozen=True)
class Clue:
    subject: str
    earlier: list[str | None]  # None for words that were hidden or erased.
    final: str | None
    typed: bool


@dataclass(frozen=True)
class Card:
    id: str
    number: int
    owner: Person
    clues: list[Clue]  # One for each category.
    out_of_place: bool


@dataclass(frozen=True)
class Thread:
    """Joins a card's place in the agreed row to its place in the true order, both in per cent."""

    agreed: str
    true: str
    card: Card


@dataclass(frozen=True)
class Recap:
    scales: list[Scale]  # As played.
    row: list[Card]
    true_order: list[Card]
    threads: list[Thread]
    first_row: list[Card]
    unplaced: list[Card]
    taken_out: list[Card]
    events: list[str]

    @property
    def cards(self) -> list[Card]:
        return sorted(self.row + self.unplaced + self.taken_out, key=lambda card: card.number)


def phrases(record: facts.Ito) -> Iterator[int]:
    return (n for card in record.cards + record.taken_out for each in card.wordings for n in each)


def recap(entry: Entry, record: facts.Ito) -> Recap:
    scales = entry.scales
    if record.options.get("reverse"):
        scales = [Scale(scale.subject, scale.high, scale.low) for scale in scales]

    def told(card: facts.ItoCard) -> Card:
        clues = []
        for scale, wordings in zip(scales, card.wordings, strict=False):
            *earlier, final = [entry.text(number) for number in wordings] or [None]
            clues.append(Clue(scale.subject, earlier, final, bool(wordings)))
        owner = entry.people[card.owner]
        return Card(card.id, card.number, owner, clues, card.id in record.out_of_place)

    cards = {card.id: told(card) for card in record.cards + record.taken_out}
    row = [cards[card] for card in record.row]
    true_order = sorted(row, key=lambda card: card.number)

    def middle(place: int) -> str:
        return percent(place + 0.5, len(row))

    return Recap(
        scales,
        row,
        true_order,
        [Thread(middle(n), middle(true_order.index(card)), card) for n, card in enumerate(row)],
        [cards[card] for card in record.first_row],
        [cards[card.id] for card in record.cards if card.id not in record.row],
        [cards[card.id] for card in record.taken_out],
        list(events(entry.people, record)),
    )


def events(people: dict[str, Person], record: facts.Ito) -> Iterator[str]:
    for owner in dict.fromkeys(card.owner for card in record.taken_out):
        yield _("%(name)s left, and their cards were taken out.") % {"name": people[owner]}
    for each in record.agreed_for:
        if not record.options.get("second_category"):
            text = _("%(host)s agreed for %(name)s, who was offline.")
        elif each.round == 1:
            text = _("%(host)s agreed to the first row for %(name)s, who was offline.")
        else:
            text = _("%(host)s agreed to the final row for %(name)s, who was offline.")
        yield text % {"host": people[each.by], "name": people[each.member]}
    if record.exposed_by:
        text = _("%(name)s said that a number was exposed, so the cards were dealt afresh.")
        yield text % {"name": people[record.exposed_by]}
