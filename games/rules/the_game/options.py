"""The rule sets of The Game."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from games.rules.refusal import Refused, gettext_noop


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    deal: Annotated[
        Literal["standard", "publisher"],
        Meta(
            title=gettext_noop("Deal"),
            description=gettext_noop(
                "Decides the hand sizes, the minimum, solo play and whether chat refuses numbers."
            ),
        ),
    ] = "standard"
    minimum: Annotated[
        int,
        Meta(
            ge=0,
            le=5,
            title=gettext_noop("Cards a turn"),
            description=gettext_noop("The minimum while the deck lasts. 0 leaves it to the deal."),
        ),
    ] = 0
    hand_change: Annotated[
        int,
        Meta(
            ge=-3,
            le=3,
            title=gettext_noop("Change in hand size"),
            description=gettext_noop("Cards more, or fewer, than the deal gives."),
        ),
    ] = 0
    on_fire: Annotated[
        bool,
        Meta(
            title=gettext_noop("On Fire"),
            description=gettext_noop("22 to 77 must be covered by the end of the next turn."),
        ),
    ] = False


def table_size(options: Options) -> tuple[int, int]:
    return (1 if options.deal == "publisher" else 2), 5


def hand_size(options: Options, players: int) -> int:
    if options.deal == "publisher":
        return {1: 8, 2: 7}.get(players, 6) + options.hand_change
    return (10 if players <= 3 else 9) + options.hand_change


def base_minimum(options: Options, players: int) -> int:
    return options.minimum or (2 if options.deal == "publisher" or players <= 3 else 1)


def check(options: Options) -> None:
    most = table_size(options)[1]
    minimum, hand = base_minimum(options, most), hand_size(options, most)
    if minimum > hand:
        message = gettext_noop("Nobody can play %(minimum)s cards a turn from a hand of %(hand)s.")
        raise Refused("unplayable", message, minimum=minimum, hand=hand)


def advice(options: Options, players: int) -> str | None:
    if options.deal == "publisher":
        return None
    return gettext_noop(
        "The standard deal is more generous than the rulebook’s. "
        "Pick “Publisher’s rules” for the game as printed."
    )
