"""Scratch SQLite sites for benchmarks that run in one process. Import this before any model."""

import atexit
import os
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median
from time import process_time

import django
from django.db import connection

PASSES = 7
Work = Callable[[], object]

_scratch = tempfile.TemporaryDirectory(prefix="cooprules-benchmark-")
FOLDER = Path(_scratch.name)
os.environ.pop("DATABASE_URL", None)
os.environ.update(COOPRULES_DATA_DIR=_scratch.name, DJANGO_SETTINGS_MODULE="cooprules.settings")
django.setup()
atexit.register(_scratch.cleanup)
atexit.register(connection.close)


def file_of(size: int) -> Path:
    return FOLDER / f"{size}.sqlite3"


def use(size: int) -> None:
    """Switch to the site of this size."""
    connection.close()
    connection.settings_dict["NAME"] = file_of(size)


def seconds(work: Work) -> float:
    start = process_time()
    work()
    return process_time() - start


def report(name: str, small: float, large: float) -> float:
    print(f"| {name} | {1000 * small:.2f} | {1000 * large:.2f} | {large / small:.2f} |")
    return large / small


def compare(
    name: str, sizes: Sequence[int], work_at: Callable[[int], Work], repeats: int = 5
) -> float:
    """Times the small site and the large one in turn. Prints the medians and gives their ratio."""
    times: dict[int, list[float]] = {size: [] for size in sizes}
    for _ in range(PASSES):
        for size, taken in times.items():
            use(size)
            work = work_at(size)
            work()
            taken += (seconds(work) for _ in range(repeats))
    return report(name, *map(median, times.values()))
