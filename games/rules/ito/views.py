"""What each viewer may see of Ito."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from games.rules.game import Logged, Outcome
from games.rules.ito.rounds import out_of_place
from games.rules.ito.state import MAX_WORDINGS, Agreement, Card, Category, State
from games.rules.moment import Words
from games.rules.refusal import gettext_noop

EVERYDAY_OBJECTS = (
    gettext_noop("Everyday objects"),
    gettext_noop("Awkward to carry in one hand"),
    gettext_noop("Easy to carry in one hand"),
)


class CategoryView(Struct):
    subject: str
    low: str
    high: str
    hidden: bool
    ref: int | None  # What a report points to.


class CardView(Struct):
    id: str
    owner: str
    number: int | None
    clue: str | None
    clue_ref: int | None  # Set with no clue when the words were hidden.
    wordings: int
    first_clue: str | None  # Under the first of two categories.
    moved_by: str | None


class TableView(Struct):
    kind: str
    outcome: Outcome | None
    phase: Literal["choosing", "clues", "over"]
    players: tuple[str, ...]
    round: int
    rounds: int
    reversed: bool
    offers: list[CategoryView]
    votes: dict[str, int]
    can_redraw: bool  # For a host who is only watching, and so has no `can`.
    category: CategoryView | None
    first_category: CategoryView | None
    row: tuple[str, ...]
    row_version: int
    agreed: tuple[str, ...]
    agreed_for: list[Agreement]
    ended_at: float | None
    out_of_place: list[str]
    log: tuple[Logged, ...]


class SeatView(Struct):
    cards: list[CardView]
    can: list[str]
    can_clue: list[str]
    can_place: list[str]


def category_view(category: Category, reverse: bool, words: Words) -> CategoryView:
    lines = "\n".join(EVERYDAY_OBJECTS) if category.phrase is None else words.get(category.phrase)
    subject, low, high = lines.split("\n") if lines else ("", "", "")
    if reverse:
        low, high = high, low
    return CategoryView(subject, low, high, not lines, category.phrase)


def table_view(state: State, words: Words) -> TableView:
    reverse = state.options.reverse
    categories = [category_view(each, reverse, words) for each in state.categories]
    return TableView(
        kind="ito",
        outcome=state.outcome,
        phase=state.phase,
        players=state.players,
        round=state.round,
        rounds=state.rounds,
        reversed=reverse,
        offers=[category_view(each, reverse, words) for each in state.offers],
        votes=state.votes,
        can_redraw=state.can_redraw and not state.outcome,
        category=categories[-1] if len(categories) == state.round else None,
        first_category=categories[0] if state.round > 1 else None,
        row=state.row,
        row_version=state.row_version,
        agreed=state.agreed,
        agreed_for=[each for each in state.agreed_for if each.round == state.round],
        ended_at=state.ended_at,
        out_of_place=out_of_place(state.cards_in_row()) if state.outcome == "lost" else [],
        log=state.log,
    )


def card_view(card: Card, face_up: bool, words: Words) -> CardView:
    *earlier, wordings = card.wordings
    return CardView(
        card.id,
        card.owner,
        card.number if face_up else None,
        words.get(wordings[-1]) if wordings else None,
        wordings[-1] if wordings else None,
        len(wordings),
        words.get(earlier[0][-1]) if earlier and earlier[0] else None,
        card.moved_by,
    )


def seat_view(state: State, member: str | None, words: Words) -> SeatView:
    over = state.outcome is not None
    cards = [card_view(card, over or card.owner == member, words) for card in state.cards]
    if over or member not in state.players:
        return SeatView(cards, [], [], [])
    can = ["exposed", "redraw"] if state.can_redraw else ["exposed"]
    if state.phase == "choosing":
        can += ["choose", "propose"] if state.offers else ["propose"]
        return SeatView(cards, can, [], [])
    if state.all_placed:
        can.append("withdraw" if member in state.agreed else "agree")
    most = 1 if state.options.one_example else MAX_WORDINGS
    return SeatView(
        cards,
        can,
        [c.id for c in state.cards if c.owner == member and len(c.wordings[-1]) < most],
        [c.id for c in state.cards if c.owner == member or c.id in state.row],
    )


def phrases(state: State) -> Iterator[int]:
    for category in state.categories + state.offers + state.held_over:
        if category.phrase is not None:
            yield category.phrase
    for card in state.cards:
        yield from (wordings[-1] for wordings in card.wordings if wordings)
