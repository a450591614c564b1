"""What each viewer may see of The Game."""

from msgspec import Struct

from games.rules.game import Logged, Outcome
from games.rules.moment import Words
from games.rules.the_game.piles import CARDS, Piles, demands
from games.rules.the_game.state import Ending, Mark, MarkKind, State


class TableView(Struct):
    kind: str
    outcome: Outcome | None
    ending: Ending | None
    players: tuple[str, ...]
    hand_sizes: list[int]  # In the order of `players`.
    piles: Piles
    deck: int
    turn: str | None
    minimum: int
    played: int
    cards_left: int
    marks: tuple[Mark, ...]
    burning: list[int]
    due: list[int]
    log: tuple[Logged, ...]


class SeatView(Struct):
    hand: list[int]
    legal: list[list[int]]  # For each pile, the cards that this viewer may play on it now.
    backward: list[int | None]  # For each pile, the card in this hand that steps it back.
    can: list[str]


NO_CARDS: list[list[int]] = [[], [], [], []]
NO_STEPS: list[int | None] = [None, None, None, None]
WATCHING = SeatView([], NO_CARDS, NO_STEPS, [])


def table_view(state: State, words: Words) -> TableView:
    hands = state.hands
    sizes = [len(hands[player]) for player in state.players]
    burning = state.burning()
    return TableView(
        "the-game",
        state.outcome,
        state.ending,
        state.players,
        sizes,
        state.piles,
        len(state.deck),
        state.turn,
        state.minimum,
        len(state.laid),
        len(state.deck) + sum(sizes),
        state.marks,
        burning,
        burning and state.due(),
        state.log,
    )


def seat_view(state: State, member: str | None, words: Words) -> SeatView:
    if member is None or member not in state.hands:
        return WATCHING
    hand = state.hands[member]
    if state.outcome:
        return SeatView([*hand], NO_CARDS, NO_STEPS, [])
    if state.turn != member:
        can = ["mark"] if state.begun else ["mark", "go_first"]
        return SeatView([*hand], NO_CARDS, NO_STEPS, can)

    legal, steps = [], []
    for pile, top in enumerate(state.piles):
        unfit, step = demands(pile, top)
        fitting = hand.translate(None, unfit)
        legal.append([*fitting])
        steps.append(step if step in CARDS and step in fitting else None)
    can = ["mark"]
    if any(legal):
        can.append("play")
    if state.laid:
        can.append("take_back")
    if len(state.laid) >= state.minimum:
        can.append("end_turn")
    elif not any(legal):
        can.append("concede")
    return SeatView([*hand], legal, steps, can)


class Sight(Struct, frozen=True):
    """All that one seat may know. A bot decides from this alone."""

    hand: tuple[int, ...]
    piles: Piles
    gone: frozenset[int]
    deck: int
    others: tuple[int, ...]  # The sizes of the other hands, in turn order.
    minimum: int
    played: int
    base_minimum: int
    hand_size: int
    marks: tuple[tuple[int, MarkKind], ...]  # Other players' marks.
    my_marks: tuple[tuple[int, MarkKind], ...]
    on_fire: bool
    due: frozenset[int]


def sight(state: State, member: str) -> Sight:
    return Sight(
        hand=tuple(state.hands[member]),
        piles=state.piles,
        gone=state.gone(),
        deck=len(state.deck),
        others=tuple(len(state.hands[other]) for other in state.after(member)),
        minimum=state.minimum,
        played=len(state.laid) if state.turn == member else 0,
        base_minimum=state.base_minimum,
        hand_size=state.hand_size,
        marks=tuple((mark.pile, mark.kind) for mark in state.marks if mark.by != member),
        my_marks=tuple((mark.pile, mark.kind) for mark in state.marks if mark.by == member),
        on_fire=state.options.on_fire,
        due=frozenset(state.due()),
    )
