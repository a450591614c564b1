"""Ladder: lay everyone's hidden numbers in rising order."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from games.rules.command import Command
from games.rules.game import Game, GameState, Logged, Outcome
from games.rules.refusal import Refused, gettext_noop


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    cards_each: Annotated[int, Meta(ge=1, le=5)] = 2


class State(GameState, frozen=True, tag="ladder", kw_only=True):
    holders: dict[int, str]  # By card.
    top: int = 0


class Play(Command, tag="play", frozen=True):
    card: int


class TableView(Struct):
    kind: str
    outcome: Outcome | None
    players: tuple[str, ...]
    log: tuple[Logged, ...]
    top: int


class SeatView(Struct):
    hand: list[int]


class Record(Struct):
    top: int


def deal(options, players, moment):
    holders = players * options.cards_each
    cards = moment.random.sample(range(1, 101), len(holders))
    return State(players=players, holders=dict(zip(cards, holders, strict=True)))


def play(state, member, command, moment):
    card = command.card
    if state.holders.get(card) != member:
        raise Refused("not_held", gettext_noop("You do not hold that card."))
    left = {other: holder for other, holder in state.holders.items() if other != card}
    outcome = "won" if not left else "lost" if min(left) < card else None
    log = state.logged(member, "play", card)
    return replace(state, holders=left, top=card, outcome=outcome, log=log)


def table_view(state, words):
    return TableView("ladder", state.outcome, state.players, state.log, state.top)


def seat_view(state, member, words):
    return SeatView(sorted(card for card, holder in state.holders.items() if holder == member))


GAME = Game(
    kind="ladder",
    title=gettext_noop("Ladder"),
    options=Options,
    state=State,
    table_size=lambda options: (2, 6),
    deal=deal,
    moves={Play: play},
    remove=lambda state, member, substitute, moment: replace(state, outcome="abandoned"),
    abandon=lambda state, moment: replace(state, outcome="abandoned"),
    screen_chat=lambda state, text, confirmed: None,
    waiting_for=lambda state: state.players,
    stage=lambda state: None,
    table_view=table_view,
    seat_view=seat_view,
    record=lambda state: Record(state.top),
)
