"""The options that Ito's twists set."""

from typing import Annotated

from msgspec import Meta, Struct

from games.rules.refusal import gettext_noop


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    numbers_each: Annotated[
        int,
        Meta(
            ge=1,
            le=5,
            title=gettext_noop("Numbers each"),
            description=gettext_noop("How many secret numbers each player gets."),
        ),
    ] = 1
    one_example: Annotated[
        bool,
        Meta(
            title=gettext_noop("One example only"),
            description=gettext_noop("A clue cannot be changed once it is given."),
        ),
    ] = False
    second_category: Annotated[
        bool,
        Meta(
            title=gettext_noop("Second category"),
            description=gettext_noop("Agree a row under two categories before the reveal."),
        ),
    ] = False
    reverse: Annotated[
        bool,
        Meta(
            title=gettext_noop("Reverse the scale"),
            description=gettext_noop("The category’s ends swap, for one game."),
        ),
    ] = False
    everyday_objects: Annotated[
        bool,
        Meta(
            title=gettext_noop("Everyday objects"),
            description=gettext_noop("No category is drawn: the scale is ease of carrying."),
        ),
    ] = False


def advice(options: Options, players: int) -> str | None:
    if players * options.numbers_each > 10:
        return gettext_noop("That makes a row of more than ten cards, which is very hard to win.")
    if options.numbers_each == 1 and 2 <= players <= 3:
        return gettext_noop("With two or three players, try “Two numbers each”.")
    return None
