"""The guides that a new site starts with: one TOML file a game, named by its slug."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any


@cache
def starter_guides() -> dict[str, dict[str, Any]]:
    files = sorted(Path(__file__).parent.glob("*.toml"))
    return {file.stem: tomllib.loads(file.read_text(encoding="utf-8")) for file in files}


def starter_twist_options(game: str, slug: str) -> dict[str, Any] | None:
    """The options that a starter twist sets, or None if there is no such twist. No database."""
    twist = starter_guides().get(game, {}).get("twists", {}).get(slug)
    return None if twist is None else dict(twist.get("options", {}))
