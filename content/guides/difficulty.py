"""How hard each rule set is, from the share of games that bots win."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from content.guides import registry
from content.guides.models import Guide, Twist


@dataclass(frozen=True)
class RuleSet:
    twist: Twist | None  # None for the game with no twist.
    rates: list[str | None]  # One for each number of players; None where there is no figure.


def percentage(rate: float) -> str:
    """Rounded, yet a rare win never reads as impossible, nor a rare loss."""
    whole = round(rate * 100)
    if whole == 0:
        return _("<1%")
    return _(">99%") if whole == 100 else _("%(rate)d%%") % {"rate": whole}


def player_counts(guide: Guide) -> range:
    return range(guide.min_players, guide.max_players + 1)


def rule_sets(guide: Guide, twists: Iterable[Twist]) -> list[RuleSet]:
    """Those that were measured. Etiquette changes no rule, so it has no line of its own."""
    rate = registry.win_rates.get(guide.slug)
    if rate is None:
        return []
    measured = []
    for twist in [None, *(twist for twist in twists if twist.options)]:
        options = twist.options if twist else {}
        if registry.why_unplayable(guide.slug, options):
            continue  # An upgrade has changed the game's options since the twist was saved.
        rates = [rate(options, count) for count in player_counts(guide)]
        if any(each is not None for each in rates):
            shown = [None if each is None else percentage(each) for each in rates]
            measured.append(RuleSet(twist, shown))
    return measured
