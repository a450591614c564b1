"""How often bots win each rule set, as measured by `python -m benchmarks.bot_win_rates`."""

from functools import cache
from math import sqrt
from pathlib import Path

import msgspec
from msgspec import Struct

from games.rules.the_game import Options
from games.rules.the_game.options import base_minimum, hand_size

WIN_RATES_FILE = Path(__file__).with_name("win_rates.json")


class WinRate(Struct, frozen=True):
    options: Options
    players: int
    seed: int
    games: int
    won: int


@cache
def win_rates() -> list[WinRate]:
    return msgspec.json.decode(WIN_RATES_FILE.read_bytes(), type=list[WinRate])


def difficulty(options: Options, players: int) -> float | None:
    """The share of deals that bots win, from 0 to 1, if such a game has been measured."""

    def as_played(options: Options) -> tuple[int, int, bool]:
        return hand_size(options, players), base_minimum(options, players), options.on_fire

    for rate in win_rates():
        if rate.players == players and as_played(rate.options) == as_played(options):
            return rate.won / rate.games
    return None


def interval(won: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a win rate."""
    z = 1.96
    middle = (won + z**2 / 2) / (games + z**2)
    half = z * sqrt(won * (games - won) / games + z**2 / 4) / (games + z**2)
    return max(0.0, middle - half), min(1.0, middle + half)
