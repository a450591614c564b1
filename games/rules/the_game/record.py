"""The facts that history keeps of a finished game of The Game."""

from collections.abc import Iterator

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


def recorded_turns(state: State) -> Iterator[RecordedTurn]:
    spreads = {spread.turn: spread for spread in state.spreads}
    hands: dict[str, bytes] = {}
    deck = b""
    for number, turn in enumerate(state.turns):
        if number in spreads:
            hands, deck = dict(spreads[number].hands), spreads[number].deck
        hand, count = hands[turn.by], len(turn.cards)
        seat, sizes = list(hands).index(turn.by), list(map(len, hands.values()))
        plays = list(zip(turn.cards, turn.piles, strict=True))
        others = sizes[seat + 1 :] + sizes[:seat]
        yield RecordedTurn(turn.by, sorted(hand), plays, len(deck), others, turn.marks)
        hands[turn.by], deck = hand.translate(None, turn.cards) + deck[:count], deck[count:]


def record(state: State) -> Record:
    dealt = state.spreads[0]
    return Record(
        options=state.options,
        hand_size=state.hand_size,
        base_minimum=state.base_minimum,
        players=tuple(dealt.hands),
        shuffle=list(b"".join(dealt.hands.values()) + dealt.deck),
        turns=list(recorded_turns(state)),
        departures=state.departures,
        hands={member: list(hand) for member, hand in state.hands.items()},
        cards_left=state.cards_left,
        ending=state.ending,
    )
