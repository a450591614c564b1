"""Tells the guides which games have a live table, and what their twists may set."""

from functools import partial
from typing import Any

from content.guides import registry
from games import bots
from games.live.telling import explain
from games.rules.catalog import GAMES
from games.rules.game import Game
from games.rules.options import Twist
from games.rules.refusal import Refused


def why_unplayable(game: Game[Any, Any], values: dict[str, Any]) -> str | None:
    try:
        game.options_for([Twist("", "", options=values)])
    except Refused as refusal:
        return explain(refusal)
    return None


def win_rate(game: Game[Any, Any], values: dict[str, Any], players: int) -> float | None:
    return bots.difficulty(game.options(**values), players)


for game in GAMES.values():
    registry.register(game.kind, game.options, partial(why_unplayable, game))
    if game.has_bots:
        registry.register_difficulty(game.kind, partial(win_rate, game))
