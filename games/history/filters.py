"""What narrows a player's games, for the page and the API alike."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, time, tzinfo
from functools import cached_property
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db.models import QuerySet
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games.history.entries import title_of
from games.history.models import ALL_ROOMS, Outcome, RuleSet, Seat, Tally
from games.history.rooms import PastRoom, recent_rooms, room_by_code
from games.rules.catalog import GAMES

LARGEST_ID = 2**63 - 1


def day_field(label: Any) -> forms.DateField:
    return forms.DateField(
        label=label,
        required=False,
        widget=forms.DateInput({"type": "date"}),
        validators=[MinValueValidator(date(1970, 1, 1)), MaxValueValidator(date(9000, 1, 1))],
    )


def cursor_field() -> forms.IntegerField:
    return forms.IntegerField(required=False, min_value=1, max_value=LARGEST_ID)


class RoomForm(forms.Form):
    """A code or slug that means nothing to this player is no error: it matches no game."""

    game = forms.SlugField(label=_("Game"), required=False, max_length=50, widget=forms.Select)
    room = forms.SlugField(label=_("Room"), required=False, max_length=20, widget=forms.Select)

    def __init__(self, player: int, data: QueryDict) -> None:
        super().__init__(data, label_suffix="")
        self.player = player

    @cached_property
    def past_room(self) -> PastRoom | None:
        code = self.cleaned_data.get("room")
        return room_by_code(self.player, code) if code else None

    @cached_property
    def rule_sets(self) -> list[RuleSet]:
        played = Tally.objects.filter(player=self.player, room_key=ALL_ROOMS).values("rules")
        return list(RuleSet.objects.filter(pk__in=played))

    def offer(self, name: str, anything: Any, choices: Iterable[tuple[str, str]]) -> None:
        offered = {"": anything, **dict(choices)}
        offered.setdefault(self.data.get(name, ""), self.cleaned_data.get(name, ""))
        self.fields[name].widget.choices = list(offered.items())

    def offer_rooms(self) -> None:
        rooms = [*recent_rooms(self.player), *filter(None, [self.past_room])]
        self.offer("room", _("All rooms"), ((room.code, str(room)) for room in rooms))


class Filters(RoomForm):
    twist = forms.SlugField(label=_("Twist"), required=False, max_length=200, widget=forms.Select)
    result = forms.ChoiceField(
        label=_("Result"), required=False, choices=[("", _("Any result")), *Outcome.choices]
    )
    since = day_field(_("From"))
    until = day_field(_("To"))
    zone = forms.RegexField(r"\A[\w+/-]+\Z", required=False, max_length=64, label=_("Time zone"))
    before = cursor_field()
    after = cursor_field()

    SHOWN = ("game", "room", "twist", "result", "since", "until")

    def clean_zone(self) -> tzinfo:
        try:
            return ZoneInfo(self.cleaned_data["zone"]) if self.cleaned_data["zone"] else UTC
        except (ZoneInfoNotFoundError, ValueError, OSError) as fault:
            raise forms.ValidationError(_("That time zone is not known here.")) from fault

    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and since > until:
            self.add_error("until", _("Choose a last day that is not before the first."))

    @property
    def narrowed(self) -> bool:
        return any(self.data.get(name) for name in self.SHOWN)

    def shown(self) -> list[forms.BoundField]:
        kinds = {*GAMES, *(rules.kind for rules in self.rule_sets)}
        twists = {t.slug: t.name for rules in self.rule_sets for t in rules.twists}
        self.offer("game", _("Any game"), ((kind, title_of(kind)) for kind in sorted(kinds)))
        self.offer("twist", _("Any or none"), sorted(twists.items(), key=lambda pair: pair[1]))
        self.offer_rooms()
        return [self[name] for name in self.SHOWN]

    def seats(self) -> QuerySet[Seat]:
        wanted, seats = self.cleaned_data, Seat.objects.filter(player=self.player)
        if wanted["room"]:
            seats = seats.filter(room_key=self.past_room.key) if self.past_room else seats.none()
        if wanted["game"] or wanted["twist"]:
            seats = seats.filter(rules__in=[r.pk for r in self.rule_sets if self.matches(r)])
        if wanted["result"]:
            seats = seats.filter(outcome=wanted["result"])
        if day := wanted["since"]:
            seats = seats.filter(ended_at__gte=datetime.combine(day, time.min, wanted["zone"]))
        if day := wanted["until"]:
            seats = seats.filter(ended_at__lte=datetime.combine(day, time.max, wanted["zone"]))
        return seats

    def matches(self, rules: RuleSet) -> bool:
        kind, slug = self.cleaned_data["game"], self.cleaned_data["twist"]
        return kind in ("", rules.kind) and slug in ("", *(twist.slug for twist in rules.twists))
