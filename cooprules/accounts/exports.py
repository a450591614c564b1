"""Each app registers its part of "export my data"."""

from collections.abc import Callable, Iterable
from typing import Any

from cooprules.accounts.models import Player

Rows = Callable[[Player], Iterable[dict[str, Any]]]
sections: dict[str, Rows] = {}


def register(name: str, rows: Rows) -> None:
    sections[name] = rows
