"""Bots play The Game, through the same rules as rooms."""

import json
from argparse import ArgumentParser
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from content.guides.starter import starter_twist_options
from games.bots.selfplay import deals, played_out
from games.bots.win_rates import interval
from games.rules.options import Twist
from games.rules.refusal import Refused
from games.rules.the_game import GAME, Options, State


class Command(BaseCommand):
    help = "Have bots play The Game, and print the result as JSON."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--players", type=int, required=True, metavar="N")
        parser.add_argument("--games", type=int, required=True, metavar="G")
        parser.add_argument("--seed", type=int, required=True, metavar="S")
        parser.add_argument(
            "--twist",
            action="append",
            default=[],
            metavar="SLUG",
            help="a starter twist, such as publishers-rules; may be repeated",
        )
        parser.add_argument(
            "--record", type=Path, metavar="FILE", help="write each game as a line of JSON"
        )

    def handle(self, *args: str, **given: Any) -> None:
        players, games, seed, path = (given[key] for key in ("players", "games", "seed", "record"))
        options = options_for(given["twist"])
        fewest, most = GAME.table_size(options)
        if not fewest <= players <= most:
            solo = " For solo play, add --twist publishers-rules." if players == 1 else ""
            raise CommandError(f"These rules are for {fewest} to {most} players.{solo}")
        if not 1 <= games <= 10**9:
            raise CommandError("--games must be from 1 to 1,000,000,000.")

        won = cards_left = 0
        try:
            with open(path, "w", encoding="utf-8") if path else nullcontext() as record:
                for dealt in tqdm(deals(options, players, games, seed), total=games, unit="game"):
                    end = played_out(dealt)
                    won += end.outcome == "won"
                    cards_left += end.cards_left
                    if record:
                        print(json.dumps(recorded(dealt, end)), file=record)
        except OSError as fault:
            raise CommandError(f"Cannot write {path}: {fault.strerror}.") from fault
        result = {
            "games": games,
            "won": won,
            "win_rate": round(won / games, 4),
            "interval": [round(bound, 4) for bound in interval(won, games)],
            "mean_cards_left": round(cards_left / games, 2),
            "players": players,
            "seed": seed,
            "twists": given["twist"],
        }
        self.stdout.write(json.dumps(result))


def options_for(slugs: list[str]) -> Options:
    twists = []
    for slug in slugs:
        options = starter_twist_options(GAME.kind, slug)
        if options is None:
            raise CommandError(f"The Game has no starter twist {slug!r}.")
        twists.append(Twist(slug, slug, options=options))
    try:
        return GAME.options_for(twists)
    except Refused as refusal:
        raise CommandError(refusal.message % refusal.params) from refusal


def recorded(dealt: State, end: State) -> dict[str, Any]:
    return {
        "hands": [list(dealt.hands[player]) for player in dealt.players],
        "deck": list(dealt.deck),
        "turns": [
            [dealt.players.index(turn.by), list(zip(turn.cards, turn.piles, strict=True))]
            for turn in end.turns
        ],
    }
