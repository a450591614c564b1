"""The games that have a live table. `games` fills this at start-up, so imports point one way."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import msgspec
from django.utils.translation import gettext as _

# Option values -> the reason why they cannot be played, or None.
Check = Callable[[dict[str, Any]], str | None]
# Option values and a number of players -> the share of games that bots win, if it was measured.
Rate = Callable[[dict[str, Any], int], float | None]


@dataclass(frozen=True)
class Schema:
    options: type[msgspec.Struct]
    check: Check


schemas: dict[str, Schema] = {}
win_rates: dict[str, Rate] = {}


def register(slug: str, options: type[msgspec.Struct], check: Check) -> None:
    schemas[slug] = Schema(options, check)


def register_difficulty(slug: str, rate: Rate) -> None:
    win_rates[slug] = rate


def why_unplayable(slug: str, values: dict[str, Any]) -> str | None:
    """The reason why a game cannot be played with these option values, or None if it can."""
    if not values:
        return None
    schema = schemas.get(slug)
    if schema is None:
        return _("This game has no live table, so its twists cannot set options.")
    if unknown := set(values) - set(schema.options.__struct_encode_fields__):
        return _("This game has no option called %(name)s.") % {"name": min(unknown)}
    try:
        msgspec.convert(values, schema.options)
    except msgspec.ValidationError as error:
        return str(error)
    return schema.check(values)
