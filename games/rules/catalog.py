"""The games that a room can play."""

from typing import TYPE_CHECKING, Any, Union

from games.rules import ito, the_game
from games.rules.game import Game, GameState

GAMES: dict[str, Game[Any, Any]] = {game.kind: game for game in (ito.GAME, the_game.GAME)}

if TYPE_CHECKING:
    AnyState = GameState
else:
    AnyState = Union[tuple(game.state for game in GAMES.values())]  # noqa: UP007
