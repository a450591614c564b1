from django import forms
from django.utils.translation import gettext_lazy as _

from content.saved.models import KEY_PATTERN, LONGEST_TITLE
from content.saved.shelf import LONGEST_NOTE


class NoteField(forms.CharField):
    def to_python(self, value: object) -> str:
        # Browsers send line ends as two characters and count them as one.
        return str(super().to_python(value)).replace("\r\n", "\n")


class ItemForm(forms.Form):
    key = forms.RegexField(KEY_PATTERN, widget=forms.HiddenInput)
    title = forms.CharField(max_length=LONGEST_TITLE, widget=forms.HiddenInput)
    note = NoteField(
        label=_("Private note"), max_length=LONGEST_NOTE, required=False, widget=forms.Textarea
    )
    based_on = NoteField(required=False, widget=forms.HiddenInput)
