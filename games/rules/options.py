"""A twist is data: words, an origin and option values."""

from collections.abc import Iterable
from typing import Any, Literal, TypeVar

import msgspec
from msgspec import Struct

from games.rules.refusal import Refused, gettext_noop

Options = TypeVar("Options", bound=Struct)


class Twist(Struct, frozen=True):
    slug: str
    name: str
    origin: Literal["published", "adapted", "house"] = "house"
    origin_note: str = ""
    summary: str = ""
    options: dict[str, Any] = {}


def combine(schema: type[Options], twists: Iterable[Twist]) -> Options:
    """Twists combine unless they set the same option differently."""
    values: dict[str, Any] = {}
    set_by: dict[str, Twist] = {}
    for twist in twists:
        for option, value in twist.options.items():
            if values.setdefault(option, value) != value:
                raise Refused(
                    "twists_clash",
                    gettext_noop("“%(one)s” and “%(other)s” cannot be played together."),
                    one=set_by[option].name,
                    other=twist.name,
                )
            set_by[option] = twist
    try:
        return msgspec.convert(values, schema)
    except msgspec.ValidationError as fault:
        message = gettext_noop("Those options cannot be played: %(fault)s.")
        raise Refused("unplayable", message, fault=str(fault)) from fault
