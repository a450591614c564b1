from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from content.categories.forms import WORDS_HELP
from content.categories.models import CategoryList
from content.categories.text import validate_readable
from content.moderation.models import MAX_REASON, Suggestion


def site_lists() -> QuerySet[CategoryList]:
    """The lists that take suggestions. A player's own list is theirs alone to fill."""
    return CategoryList.objects.filter(owner=None, state=CategoryList.State.PUBLIC).order_by("pk")


class SuggestionForm(forms.ModelForm[Suggestion]):
    into = forms.ModelChoiceField(
        site_lists(), label=_("List"), to_field_name="slug", empty_label=None
    )

    class Meta:
        model = Suggestion
        fields = Suggestion.COLUMNS
        help_texts = WORDS_HELP
        labels = {"tags": _("Tags (optional)")}


class Keys(forms.Field):
    """Any number of values that a page repeats under one name, each matching a pattern."""

    widget = forms.MultipleHiddenInput

    def __init__(self, pattern: str, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.each = forms.RegexField(pattern)

    def to_python(self, value: Any) -> list[str]:
        return [self.each.clean(item) for item in value or ()]


class ReasonForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason (optional)"),
        max_length=MAX_REASON,
        required=False,
        validators=[validate_readable],
    )


class DecisionForm(ReasonForm):
    """`entries` holds "key:revision" for each entry, as the moderator read it."""

    entries = Keys(
        r"^[0-9]{1,15}:[0-9]{1,9}\Z",
        error_messages={"required": _("Tick the entries to decide first.")},
    )
    decision = forms.CharField(error_messages={"required": _("Choose what to do with them.")})
    left_out = Keys(r"^[0-9]{1,15}\Z", required=False)

    def read(self) -> dict[int, int]:
        pairs = (each.split(":") for each in self.cleaned_data["entries"])
        return {int(key): int(revision) for key, revision in pairs}
