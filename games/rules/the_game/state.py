"""A game of The Game. It is stored after every move, so runs of cards are kept as bytes."""

from typing import Literal

from msgspec import Struct, msgpack

from games.rules.game import GameState
from games.rules.moment import Moment
from games.rules.the_game.options import Options, base_minimum, hand_size
from games.rules.the_game.piles import BURNING, CARDS, START, Piles

MarkKind = Literal["mine", "small"]  # "Leave this for me", and "small steps please".
Ending = Literal["stuck", "conceded", "fire"]


class Mark(Struct, frozen=True):
    pile: int
    by: str
    kind: MarkKind


class Laid(Struct, frozen=True, array_like=True):
    """A card played this turn, with what taking it back restores."""

    card: int
    pile: int
    under: int
    marks: tuple[Mark, ...]


class Turn(Struct, frozen=True, array_like=True, omit_defaults=True):
    by: str
    cards: bytes
    piles: bytes
    marks: tuple[Mark, ...] = ()


class Spread(Struct, frozen=True, array_like=True):
    """Where the cards were before a turn: at the deal, and after each departure.

    Every later hand follows from it and the cards played, so no turn has to keep its own.
    """

    turn: int
    hands: dict[str, bytes]  # In seat order.
    deck: bytes


class Departure(Struct, frozen=True):
    member: str
    after_turns: int
    hand_to: Literal["substitute", "deck", "others", "nobody"]
    substitute: str | None = None


class State(GameState, frozen=True, tag="the-game", kw_only=True):
    options: Options
    hand_size: int
    base_minimum: int
    spreads: tuple[Spread, ...]
    hands: dict[str, bytes]  # Each ascending.
    deck: bytes
    piles: Piles = START
    turn: str | None = None
    laid: tuple[Laid, ...] = ()
    marks: tuple[Mark, ...] = ()
    turns_taken: int = 0
    past: bytes = b""  # Those turns, already encoded, since only the game's end reads them.
    departures: tuple[Departure, ...] = ()
    ending: Ending | None = None

    @property
    def minimum(self) -> int:
        return self.base_minimum if self.deck else 1

    @property
    def cards_left(self) -> int:
        return len(self.deck) + sum(map(len, self.hands.values()))

    @property
    def begun(self) -> bool:
        return bool(self.turns_taken or self.laid)

    @property
    def turns(self) -> tuple[Turn, ...]:
        array_of = b"\xdd" + self.turns_taken.to_bytes(4)  # MessagePack's header for an array.
        return msgpack.decode(array_of + self.past, type=tuple[Turn, ...])

    def gone(self) -> frozenset[int]:
        return frozenset(CARDS).difference(self.deck, *self.hands.values())

    def after(self, member: str) -> tuple[str, ...]:
        """The other players, in turn order."""
        seat = self.players.index(member)
        return self.players[seat + 1 :] + self.players[:seat]

    def burning(self) -> list[int]:
        if not self.options.on_fire:
            return []
        return [pile for pile, top in enumerate(self.piles) if top in BURNING]

    def due(self) -> list[int]:
        """Piles that burn from an earlier turn, and lose the game if this one ends."""
        return [p for p in self.burning() if all(laid.pile != p for laid in self.laid)]


def deal_from(options: Options, players: tuple[str, ...], shuffle: bytes) -> State:
    size = hand_size(options, len(players))
    hands = {
        member: bytes(sorted(shuffle[seat * size : (seat + 1) * size]))
        for seat, member in enumerate(players)
    }
    deck = shuffle[len(players) * size :]
    return State(
        players=players,
        options=options,
        hand_size=size,
        base_minimum=base_minimum(options, len(players)),
        spreads=(Spread(0, hands, deck),),
        hands=hands,
        deck=deck,
    )


def deal(options: Options, players: tuple[str, ...], moment: Moment) -> State:
    return deal_from(options, players, moment.shuffled(CARDS))
