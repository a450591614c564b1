from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from content.saved import shelf
from content.saved.entries import entries
from content.saved.forms import ItemForm
from content.saved.models import SavedItem
from cooprules.accounts.models import User


@require_safe
@never_cache
def saved(request: HttpRequest) -> HttpResponse:
    items = shelf.saved_by(request.user)
    return render(request, "saved/saved.html", {"saved": items, "entries": entries(items)})


@require_POST
@never_cache
def change(request: HttpRequest) -> HttpResponse:
    """Saves or removes one item: JSON for the page's script, and pages for a plain form."""
    form = ItemForm(request.POST)
    note = None
    if not request.user.is_authenticated:
        form.add_error(None, _("You are signed out. Copy your note, then sign in again."))
    elif form.is_valid():
        try:
            note = apply(request.user, form, remove="remove" in request.POST)
        except ValidationError as refusal:
            form.add_error(None, refusal)

    status = 200 if not form.errors else 400 if request.user.is_authenticated else 403
    if request.get_preferred_type(["text/html", "application/json"]) == "application/json":
        problems = [str(error) for errors in form.errors.values() for error in errors]
        return JsonResponse({"note": note, "problems": problems}, status=status)
    if form.errors:
        return render(request, "saved/refused.html", {"form": form}, status=status)
    return redirect("saved:saved")


def apply(user: User, form: ItemForm, *, remove: bool) -> str | None:
    """The note as it is now stored, or None if the item is gone."""
    if not remove:
        return shelf.keep(user, **form.cleaned_data).note
    item = SavedItem.objects.filter(user=user, key=form.cleaned_data["key"])
    item.filter(note__in=["", form.cleaned_data["based_on"]]).delete()
    if item.exists():
        raise ValidationError(_("This has a newer note from another device. Reload to read it."))
    return None
