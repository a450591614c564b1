"""The facts that history keeps of a finished game of Ito."""

from msgspec import Struct

from games.rules.ito.options import Options
from games.rules.ito.rounds import out_of_place
from games.rules.ito.state import Agreement, Card, Category, State


class Record(Struct, frozen=True):
    options: Options
    categories: tuple[Category, ...]
    cards: tuple[Card, ...]
    taken_out: tuple[Card, ...]
    row: tuple[str, ...]
    first_row: tuple[str, ...]
    out_of_place: list[str]
    agreed_for: tuple[Agreement, ...]
    exposed_by: str | None


def record(state: State) -> Record:
    return Record(
        options=state.options,
        categories=state.categories,
        cards=state.cards,
        taken_out=state.taken_out,
        row=state.row,
        first_row=state.first_row,
        out_of_place=out_of_place(state.cards_in_row()) if state.outcome == "lost" else [],
        agreed_for=state.agreed_for,
        exposed_by=state.exposed_by,
    )
