"""Two editors saving the same text: the second is shown the first one's work, and decides."""

import hashlib
import json
from typing import Any

from django import forms
from django.forms.models import model_to_dict
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from content.guides.models import Text, Twist


def contents(text: Text) -> dict[str, Any]:
    values = model_to_dict(text, exclude=["id"])
    return values | {"options": text.options} if isinstance(text, Twist) else values


def fingerprint(text: Text) -> str:
    """Of the contents, not a counter: a restore would wind a counter back."""
    return hashlib.sha256(json.dumps(contents(text), sort_keys=True).encode()).hexdigest()


class TextForm(forms.ModelForm[Any]):
    # The row as it is now, locked for this request. A restore has already changed `instance`.
    stored: Text | None = None
    deleted_meanwhile = False

    based_on = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.stored:
            self.initial["based_on"] = fingerprint(self.stored)

    def full_clean(self) -> None:
        super().full_clean()
        if self.deleted_meanwhile:
            self.add_error(
                None,
                _("Someone deleted this while you were editing. Save again to add yours as new."),
            )
        if not self.is_bound or self.stored is None:
            return
        now = fingerprint(self.stored)
        if self.data.get("based_on") == now:
            return
        mine = contents(self.instance)
        theirs = [
            (self.stored._meta.get_field(name), value)
            for name, value in contents(self.stored).items()
            if value != mine[name]
        ]
        if theirs:
            self.add_error(None, render_to_string("guides/admin/conflict.html", {"theirs": theirs}))
        # They have now been told, so saving again is their decision.
        data: Any = self.data
        self.data = data.copy()
        self.data["based_on"] = now
