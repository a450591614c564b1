"""The facts that history keeps of a finished game of The Game."""

from msgspec import Struct

from games.rules.the_game.options import Options
from games.rules.the_game.state import Departure, Ending, Mark, State


class RecordedTurn(Struct, frozen=True, omit_defaults=True):
    by: str
    hand: list[int]  # As the turn began.
    plays: list[tuple[int, int]]  # Card and pile.
    deck: int
    others: list[int]
    marks: tuple[Mark, ...] = ()


class Record(Struct, frozen=True):
    options: Options
    hand_size: int
    base_minimum: int
    players: tuple[str, ...]  # At the deal.
    shuffle: list[int]  # The hands in seat order, then the deck in drawing order.
    turns: list[RecordedTurn]
    departures: tuple[Departure, ...]
    hands: dict[str, list[int]]  # At the end.
    cards_left: int
    ending: Ending | None


def record(state: State) -> Record:
    return Record(
        options=state.options,
        hand_size=state.hand_size,
        base_minimum=state.base_minimum,
        players=state.dealt_to,
        shuffle=list(state.shuffle),
        turns=[
            RecordedTurn(
                turn.by,
                sorted(turn.kept + turn.cards),
                list(zip(turn.cards, turn.piles, strict=True)),
                turn.deck,
                list(turn.others),
                turn.marks,
            )
            for turn in state.turns
        ],
        departures=state.departures,
        hands={member: list(hand) for member, hand in state.hands.items()},
        cards_left=state.cards_left,
        ending=state.ending,
    )
