"""The web forms' two steps, for owners and the admin alike: preview, then confirm."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.core import signing
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from content.categories.hauling import add_categories
from content.categories.importing import limits
from content.categories.importing.lines import Table, read_file, read_pasted
from content.categories.importing.plan import plan_import
from content.categories.models import Category, CategoryList
from content.categories.refusal import Refusal


class SourceForm(forms.Form):
    file = forms.FileField(
        label=_("Choose a file"),
        required=False,
        help_text=_("CSV, TSV or XLSX, up to 5 MB and 5,000 rows."),
        widget=forms.FileInput(attrs={"accept": ".csv,.tsv,.txt,.xlsx"}),
    )
    pasted = forms.CharField(
        label=_("Or paste from a spreadsheet"),
        required=False,
        strip=False,  # Leading tabs are empty cells, and leading lines count as rows.
        widget=forms.Textarea(attrs={"rows": 6, "wrap": "off", "spellcheck": "false"}),
    )

    def table(self) -> Table:
        file, pasted = self.cleaned_data["file"], self.cleaned_data["pasted"]
        if bool(file) == bool(pasted.strip()):
            raise Refusal(_("Either choose a file or paste some rows: one of the two."))
        return read_file(file.read(limits.MAX_BYTES + 1)) if file else read_pasted(pasted)


def import_step(
    request: HttpRequest, into: CategoryList, record: Callable[[int], object] = lambda added: None
) -> dict[str, Any] | None:
    """The context for `categories/import_steps.html`, or None once the import is done."""
    if request.method != "POST":
        return {"form": SourceForm()}
    form = SourceForm(request.POST, request.FILES)
    # The previewed rows travel in the page, signed, so exactly those are imported.
    salt = f"import:{into.pk}:{request.user.pk}"
    if not form.is_valid():
        return {"form": form}
    try:
        if "previewed" in request.POST:
            rows = signing.loads(request.POST["previewed"], salt=salt)
            count = add_categories(into, (Category(**row) for row in rows), record)
            said = ngettext("%(count)d category added.", "%(count)d categories added.", count)
            messages.success(request, said % {"count": count})
            return None
        plan = plan_import(form.table(), into)
    except signing.BadSignature:
        form.add_error(None, _("That preview is no longer valid. Choose the file again."))
    except Refusal as refusal:
        form.add_error(None, str(refusal))
    else:
        ready = [] if plan.faulty else [line.category.columns() for line in plan.new]
        previewed = signing.dumps(ready, salt=salt, compress=True) if ready else ""
        return {"form": form, "plan": plan, "previewed": previewed}
    return {"form": form}
