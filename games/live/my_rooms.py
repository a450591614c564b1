"""My rooms: where a player sits, who is there, and what an owner can do from outside."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.utils.translation import gettext, gettext_lazy
from django.views.decorators.http import require_http_methods, require_safe

from cooprules.accounts.identity import current_player
from cooprules.accounts.suspension import Suspended
from cooprules.ratelimit import Limit
from games.live import codes, limits, models, outside, telling
from games.live.glances import Glance, glances
from games.rules.refusal import Refused
from games.rules.room import hosting
from games.rules.text import ROOM_NAME_LENGTH

PAGE = 20
CHANGES = Limit("owner-changes", 300, limits.HOUR)  # For a player.


def visitor(request: HttpRequest) -> int | None:
    player = current_player(request)
    if player and player.suspended_at:
        raise Suspended
    return player.pk if player else None


def rooms_of(player: int) -> QuerySet[models.Room]:
    standing = models.Membership.Standing
    return models.Room.objects.filter(
        membership__player=player, membership__standing__in=[standing.OWNER, standing.MEMBER]
    )


@require_safe
def my_rooms(request: HttpRequest) -> HttpResponse:
    player, context = visitor(request), {}
    if player:
        recent = rooms_of(player).order_by("-active_at", "-pk")
        page = Paginator(recent, PAGE).get_page(request.GET.get("page"))
        rooms = sorted(glances(list(page), player), key=lambda room: not room.my_turn)
        context = {"page": page, "rooms": rooms}
    return render(request, "live/my_rooms.html", context)


class OwnerForm(forms.Form):
    """Its fields are the command's. Without a command, it closes the room."""

    command: type[hosting.Configure | hosting.HandOver] | None = None
    done: Any

    def __init__(self, room: Glance, data: Any) -> None:
        super().__init__(data, initial={"name": room.name})


class RenameForm(OwnerForm):
    command = hosting.Configure
    done = gettext_lazy("Room renamed.")
    name = forms.CharField(
        label=gettext_lazy("Room name"), required=False, max_length=ROOM_NAME_LENGTH
    )


class HandOverForm(OwnerForm):
    command = hosting.HandOver
    done = gettext_lazy("The room has a new owner. You keep your seat.")

    def __init__(self, room: Glance, data: Any) -> None:
        super().__init__(room, data)
        others = (p for p in room.people if p.member.role == "person" and p.member != room.me)
        self.heirs = [(person.member.id, person.name) for person in others]
        self.fields["member"] = forms.ChoiceField(
            label=gettext("New owner"),
            choices=self.heirs,
            widget=forms.RadioSelect,
            error_messages={"invalid_choice": gettext("They are no longer in this room.")},
        )


class CloseForm(OwnerForm):
    done = gettext_lazy("Room closed. Its games are still in your history.")
    sure = forms.BooleanField(label=gettext_lazy("Close it for everyone, for good"))


OWNER_FORMS = {"rename": RenameForm, "hand_over": HandOverForm, "close": CloseForm}


@require_http_methods(["GET", "HEAD", "POST"])
def own_room(request: HttpRequest, code: str) -> HttpResponse:
    player = visitor(request)
    if player is None:
        raise Http404
    row = get_object_or_404(rooms_of(player), code=codes.read(code))
    room = next((room for room in glances([row], player) if room.mine), None)
    if room is None:
        raise PermissionDenied
    action = request.POST.get("action", "")
    shown = {
        name: kind(room, request.POST if name == action else None)
        for name, kind in OWNER_FORMS.items()
    }
    if (form := shown.get(action)) and form.is_valid():
        try:
            limits.spend(CHANGES, player)
            outside.as_owner(row.pk, player, form.command, **form.cleaned_data)
        except Refused as refusal:
            form.add_error(None, telling.explain(refusal))
        else:
            messages.success(request, form.done)
            return redirect("my_rooms")
    return render(request, "live/own_room.html", {"room": room, **shown})


urlpatterns = [
    path("rooms/", my_rooms, name="my_rooms"),
    path("rooms/<str:code>/", own_room, name="own_room"),
]
