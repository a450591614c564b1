"""Measure how often bots win each starter rule set, and rewrite the file that the site shows."""

from argparse import ArgumentParser

import msgspec
from msgspec.structs import replace
from tqdm import tqdm

from games.bots.selfplay import deals, played_out
from games.bots.win_rates import WIN_RATES_FILE, WinRate, interval
from games.rules.the_game import GAME, Options

PUBLISHER = Options(deal="publisher")
RULE_SETS = {
    "Standard deal": Options(),
    "Publisher’s rules": PUBLISHER,
    "Expert": replace(PUBLISHER, minimum=3),
    "Expert, smaller hands": replace(PUBLISHER, minimum=3, hand_change=-1),
}


def measure(options: Options, players: int, games: int, seed: int) -> WinRate:
    dealt = tqdm(deals(options, players, games, seed), total=games, unit="game", leave=False)
    won = sum(played_out(deal).outcome == "won" for deal in dealt)
    return WinRate(options, players, seed, games, won)


def cell(rate: WinRate) -> str:
    low, high = interval(rate.won, rate.games)
    return f"{100 * rate.won / rate.games:.1f} ({100 * low:.1f}–{100 * high:.1f})"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=500, help="deals for each figure")
    parser.add_argument("--publisher-games", type=int, default=2000, help="and for those rules")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    rates: list[WinRate] = []
    for on_fire in (False, True):
        for name, rules in RULE_SETS.items():
            options = replace(rules, on_fire=on_fire)
            fewest, most = GAME.table_size(options)
            games = args.publisher_games if options == PUBLISHER else args.games
            row = [measure(options, n, games, args.seed) for n in range(fewest, most + 1)]
            cells = [name + ", On Fire" * on_fire, *[""] * (fewest - 1), *map(cell, row)]
            print(f"| {' | '.join(cells)} |", flush=True)
            rates += row
    lines = b",\n".join(msgspec.json.encode(rate) for rate in rates)
    WIN_RATES_FILE.write_bytes(b"[\n" + lines + b"\n]\n")


if __name__ == "__main__":
    main()
