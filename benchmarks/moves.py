"""Moves a CPU second in 50 rooms of four sockets, against boardgame.io and Colyseus."""

import argparse
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from statistics import median

from benchmarks import rig
from benchmarks.rig import Target
from tests.support.services import Postgres, Redis

ROOMS = 50
WARM_SECONDS = 2
BASELINE = "boardgame.io"


def scaled_out(stack: ExitStack, workers: int) -> Target:
    postgres, redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
    services = (postgres.process.pid, redis.process.pid)
    return rig.ours(stack, workers, services, DATABASE_URL=postgres.url, REDIS_URL=redis.url)


LAYOUTS: dict[str, Callable[[ExitStack], Target]] = {
    BASELINE: lambda stack: rig.rival(stack, "boardgameio"),
    "colyseus": lambda stack: rig.rival(stack, "colyseus"),
    "sqlite": rig.ours,
    "postgresql": lambda stack: scaled_out(stack, 1),
    "postgresql-2-workers": lambda stack: scaled_out(stack, 2),
    "postgresql-2-workers-split": lambda stack: replace(scaled_out(stack, 2), split=True),
}


def one_pass(target: Target, seconds: float) -> tuple[float, float]:
    """Moves a second, and server CPU ms a move."""
    with rig.players(target, ROOMS) as players:
        time.sleep(WARM_SECONDS)
        players.since_last()
        began, cpu = time.monotonic(), target.cpu_seconds()
        time.sleep(seconds)
        moves = players.since_last()["moves"]
        return moves / (time.monotonic() - began), 1000 * (target.cpu_seconds() - cpu) / moves


def spread(values: list[float], digits: int) -> str:
    return f"{median(values):.{digits}f} ({min(values):.{digits}f}-{max(values):.{digits}f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--passes", type=int, default=7)
    parser.add_argument("--seconds", type=float, default=3)
    parser.add_argument("--only", nargs="+", choices=list(LAYOUTS), default=list(LAYOUTS))
    asked = parser.parse_args()
    with ExitStack() as stack:
        targets = {name: LAYOUTS[name](stack) for name in dict.fromkeys([BASELINE, *asked.only])}
        passes = [
            {name: one_pass(target, asked.seconds) for name, target in targets.items()}
            for _ in range(asked.passes)
        ]
    print(f"| server | moves/s | CPU ms a move | moves a CPU second, to {BASELINE}'s |")
    print("| --- | --- | --- | --- |")
    for name in targets:
        rate, cost = ([each[name][column] for each in passes] for column in (0, 1))
        ratio = [each[BASELINE][1] / each[name][1] for each in passes]
        print(f"| {name} | {spread(rate, 0)} | {spread(cost, 3)} | {spread(ratio, 2)} |")


if __name__ == "__main__":
    main()
