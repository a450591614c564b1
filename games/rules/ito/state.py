"""A game of Ito. Clues and categories are phrase numbers, never the words themselves."""

from typing import Literal

from msgspec import Struct

from games.rules.game import GameState
from games.rules.ito.options import Options

MAX_WORDINGS = 30


class Category(Struct, frozen=True):
    phrase: int | None  # None for the Everyday objects scale.
    id: int | None = None  # None unless it was drawn from a list.


class Card(Struct, frozen=True):
    id: str
    owner: str
    number: int
    wordings: tuple[tuple[int, ...], ...]  # For each round, every wording of its clue.
    moved_by: str | None = None


class Agreement(Struct, frozen=True):
    """The host agreed in the place of a player who was away."""

    round: int
    member: str
    by: str


class State(GameState, frozen=True, tag="ito", kw_only=True):
    options: Options
    cards: tuple[Card, ...]
    round: int = 1
    categories: tuple[Category, ...] = ()  # One for each round that has chosen.
    offers: tuple[Category, ...] = ()
    held_over: tuple[Category, ...] = ()  # A second category, from before a redeal.
    votes: dict[str, int] = {}
    under_way: bool = False  # This round has a clue or a placement.
    row: tuple[str, ...] = ()
    row_version: int = 0
    first_row: tuple[str, ...] = ()  # As agreed under the first of two categories.
    agreed: tuple[str, ...] = ()
    agreed_for: tuple[Agreement, ...] = ()
    taken_out: tuple[Card, ...] = ()  # Leavers' cards.
    exposed_by: str | None = None
    ended_at: float | None = None

    @property
    def phase(self) -> Literal["choosing", "clues", "over"]:
        if self.outcome:
            return "over"
        return "clues" if len(self.categories) == self.round else "choosing"

    @property
    def rounds(self) -> int:
        return 2 if self.options.second_category else 1

    @property
    def all_placed(self) -> bool:
        return len(self.row) == len(self.cards)

    @property
    def can_redraw(self) -> bool:
        return not self.under_way and not (self.options.everyday_objects and self.round == 1)

    @property
    def agreed_for_earlier(self) -> tuple[Agreement, ...]:
        """What stays on record when this round's agreement is cleared."""
        return tuple(each for each in self.agreed_for if each.round < self.round)

    def cards_in_row(self) -> list[Card]:
        by_id = {card.id: card for card in self.cards}
        return [by_id[card] for card in self.row]
