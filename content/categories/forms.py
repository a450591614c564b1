from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.conf.locale import LANG_INFO
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext_lazy as _

from content.categories.editing import DETAILS
from content.categories.models import Category, CategoryList
from content.categories.refusal import Refusal

WORDS_HELP = {
    "subject": _("What players give examples of, such as “Things to hear from a pilot”."),
    "low": _("What 1 means, such as “Alarming”."),
    "high": _("What 100 means, such as “Reassuring”."),
}
LANGUAGES = {
    code: info["name"]
    if info["name"] == info["name_local"]
    else f"{info['name']} ({info['name_local']})"
    for code, info in LANG_INFO.items()
    if "name" in info
}


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


@contextmanager
def refusals_shown_on(form: forms.BaseForm) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        form.add_error(None, str(refusal))


class ListForm(forms.ModelForm[CategoryList]):
    language = forms.ChoiceField(label=_("Language"), initial="en")

    class Meta:
        model = CategoryList
        fields = DETAILS
        labels = {"description": _("Description (optional)")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        current = self.instance.language
        choices = sorted(({current: current} | LANGUAGES).items(), key=lambda pair: pair[1])
        self.fields["language"].choices = choices  # type: ignore[attr-defined]


class CategoryForm(forms.ModelForm[Category]):
    class Meta:
        model = Category
        fields = Category.COLUMNS
        help_texts = WORDS_HELP
        labels = {"tags": _("Tags (optional)")}
