"""Two categories at a time for a group with its own cards.

Each device walks round one shuffle of the categories from a random start, so a position in a
cookie is all that it takes to repeat nothing until all have been shown.
"""

import secrets

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from content.categories.drawing import OFFERS, Filters, following, matching
from content.categories.likeness import HASH_BITS
from content.categories.models import Category, CategoryList
from content.categories.views.public import public_lists
from cooprules.accounts.identity import current_player

COOKIE = "drawn"
# The cookie keeps a position for each of this many recent choices of list and filters.
POSITIONS = 20


class ChoiceForm(forms.Form):
    list = forms.ModelChoiceField(
        public_lists(),
        label=_("List"),
        required=False,
        to_field_name="slug",
        empty_label=_("All public lists"),
    )
    action = forms.BooleanField(label=_("Include mime and sound"), required=False)
    adult = forms.BooleanField(label=_("Include adult categories"), required=False)


def _positions(request: HttpRequest) -> dict[str, int]:
    cookie = request.get_signed_cookie(COOKIE, "") or ""
    pairs = (pair.split("_") for pair in cookie.split(".") if pair)
    return {choice: int(position) for choice, position in pairs}


@never_cache
def draw_two(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    form = ChoiceForm(request.GET)
    if player:
        own = player.lists.exclude(state=CategoryList.State.RETIRED)
        form.fields["list"].queryset = public_lists() | own  # type: ignore[attr-defined]
    if not form.is_valid():
        return render(request, "categories/draw.html", {"form": form})
    chosen, action, adult = (form.cleaned_data[name] for name in ("list", "action", "adult"))
    filters = Filters(lists=(chosen.pk,) if chosen else (), adult=adult, action=action)
    choice = f"{chosen.pk if chosen else 0}-{action:d}{adult:d}"
    positions = _positions(request)
    position = positions.pop(choice, secrets.randbits(HASH_BITS))
    pool = matching(filters, player.pk if player else None)
    # More than are shown, because the same words may be in several lists.
    pair = list(following(pool, position, 10 * OFFERS).items())[:OFFERS]
    if request.method == "POST":
        position = pair[-1][0] if pair else position
        response: HttpResponse = redirect(request.get_full_path())
    else:
        drawn = [each for _, each in pair]
        acted = Category.objects.filter(
            pk__in=[each.id for each in drawn], kind=Category.Kind.ACTION
        )
        context = {
            "form": form,
            "pair": drawn,
            "chosen": chosen,
            "acted": set(acted.values_list("pk", flat=True)),
        }
        response = render(request, "categories/draw.html", context)
    kept = [*positions.items(), (choice, position)][-POSITIONS:]
    response.set_signed_cookie(
        COOKIE,
        ".".join(f"{key}_{value}" for key, value in kept),
        max_age=settings.SESSION_COOKIE_AGE,
        path=request.path,
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )
    return response
