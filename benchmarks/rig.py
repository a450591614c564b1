"""Real servers and scripted players, for the benchmarks of live rooms. All on loopback."""

import json
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

from tests.support.server import Server

RIVALS = Path(__file__).parent / "rivals"


@dataclass
class Target:
    kind: str
    servers: list[Any]
    services: tuple[int, ...] = ()  # The ids of other processes whose work counts too.
    split: bool = False  # Each room's players are on all the servers, not together on one.

    def processes(self) -> Iterable[psutil.Process]:
        for pid in (*(server.process.pid for server in self.servers), *self.services):
            parent = psutil.Process(pid)
            yield from (parent, *parent.children(recursive=True))

    def cpu_seconds(self) -> float:
        return sum(sum(process.cpu_times()[:4]) for process in self.processes())

    def resident_bytes(self) -> int:
        return sum(process.memory_info().rss for process in self.processes())


def started(stack: ExitStack, server: Any) -> Any:
    stack.callback(server.stop)
    server.start()
    return server


def ours(stack: ExitStack, workers: int = 1, services: tuple[int, ...] = (), **env: str) -> Target:
    """`serve` as shipped, with only the rate limits raised."""
    # Not the system's scratch folder, which may be in memory and would make commits free.
    data = stack.enter_context(tempfile.TemporaryDirectory(prefix=".bench-", dir=RIVALS))
    env |= {"COOPRULES_DATA_DIR": data, "COOPRULES_RATE_LIMIT_SCALE": "10000"}
    return Target("cooprules", [started(stack, Server(**env)) for _ in range(workers)], services)


def rival(stack: ExitStack, kind: str) -> Target:
    install()
    server = Server(("node", f"{kind}.js", "{port}"), RIVALS, NODE_ENV="production")
    return Target(kind, [started(stack, server)])


class Players:
    def __init__(self, process: subprocess.Popen[str]) -> None:
        self.process = process

    def read(self) -> dict[str, float]:
        assert self.process.stdout
        line = self.process.stdout.readline()
        if not line:
            raise SystemExit("The scripted players stopped.")
        return dict(json.loads(line))

    def since_last(self) -> dict[str, float]:
        """Moves, rooms that moved, and the median and 99th percentile wait in ms."""
        print(file=self.process.stdin, flush=True)
        return self.read()


@contextmanager
def players(target: Target, rooms: int, pause_ms: int = 0) -> Iterator[Players]:
    install()
    ports = (str(server.port) for server in target.servers)
    seating = "split" if target.split else "together"
    command = ["node", "load.js", target.kind, str(rooms), str(pause_ms), seating, *ports]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, cwd=RIVALS, stdin=pipe, stdout=pipe, text=True) as process:
        playing = Players(process)
        playing.read()
        yield playing


def install() -> None:
    if not (RIVALS / "node_modules").exists():
        subprocess.run(["npm", "ci", "--no-audit", "--no-fund", "--silent"], cwd=RIVALS, check=True)
