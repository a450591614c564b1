"""What a game supplies to a room."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct

from games.rules.command import Command
from games.rules.moment import Moment, Words
from games.rules.options import Options, Twist, combine

Outcome = Literal["won", "lost", "abandoned"]
LOG_LENGTH = 10


class Logged(Struct, frozen=True, omit_defaults=True):
    """A line of the log that everyone sees. `n` counts up through a game."""

    n: int
    by: str
    type: str
    card: int | str | None = None
    pile: int | None = None


class GameState(Struct, frozen=True, tag_field="kind", kw_only=True):
    players: tuple[str, ...]  # Members who are still in the game, in seat order.
    outcome: Outcome | None = None
    log: tuple[Logged, ...] = ()

    def logged(
        self, by: str, type: str, card: int | str | None = None, pile: int | None = None
    ) -> tuple[Logged, ...]:
        log = self.log
        return (*log[1 - LOG_LENGTH :], Logged(log[-1].n + 1 if log else 1, by, type, card, pile))


State = TypeVar("State", bound=GameState)


@dataclass(frozen=True, kw_only=True)
class Game(Generic[Options, State]):
    kind: str
    title: str
    options: type[Options]
    state: type[State]

    # Before the deal.
    table_size: Callable[[Options], tuple[int, int]]
    check: Callable[[Options], None] = lambda options: None  # Refuses what cannot be played.
    advice: Callable[[Options, int], str | None] = lambda options, players: None
    deal: Callable[[Options, tuple[str, ...], Moment], State]

    # In play. A move is made by a player of a running game, and refuses or gives the next state.
    moves: Mapping[type[Command], Callable[[State, str, Any, Moment], State]]
    remove: Callable[[State, str, str | None, Moment], State]  # A leaver, and any substitute.
    abandon: Callable[[State, Moment], State]
    screen_chat: Callable[[State, str, bool], None]  # The text, and "send it anyway".
    waiting_for: Callable[[State], tuple[str, ...]]
    stage: Callable[[State], Hashable]  # A command from an earlier stage is stale.
    redeal: Callable[[State, Moment], State | None] = lambda state, moment: None

    # Views. The two share no field, and reach a viewer as one object.
    table_view: Callable[[State, Words], Struct]
    seat_view: Callable[[State, str | None, Words], Struct]
    phrases: Callable[[State], Iterable[int]] = lambda state: ()
    record: Callable[[State], Struct]  # The facts that history keeps.

    one_game_options: frozenset[str] = frozenset()  # Dropped after a win or a loss.
    takes_substitutes: bool = False
    has_bots: bool = False
    has_categories: bool = False

    def options_for(self, twists: Iterable[Twist]) -> Options:
        options = combine(self.options, twists)
        self.check(options)
        return options
