"""The pages that lead to a table: hosting, joining, practising, and the room itself."""

import re
from collections.abc import Callable
from functools import cache, wraps
from io import BytesIO
from ipaddress import ip_address
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import segno
from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods

from content.guides.playable import published_twists
from cooprules.accounts.identity import current_player
from games.live import entry
from games.live.snapshot import Snapshot
from games.live.telling import explain, status_of
from games.rules import text
from games.rules.catalog import GAMES
from games.rules.refusal import Refused
from games.rules.room.state import Member

STATIC = Path(__file__).resolve().parents[1] / "static"
View = Callable[..., HttpResponse]


class NameForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Your name"),
        label_suffix="",
        error_messages={"required": gettext_lazy("Type the name that the others know you by.")},
        widget=forms.TextInput(
            {"autocomplete": "nickname", "maxlength": text.NAME_LENGTH, "dir": "auto"}
        ),
    )

    def clean_name(self) -> str:
        try:
            return text.clean(self.cleaned_data["name"], text.NAME_LENGTH)
        except Refused as refusal:
            raise forms.ValidationError(explain(refusal)) from refusal


class CodeForm(forms.Form):
    code = forms.CharField(
        label=gettext_lazy("Room code"),
        help_text=gettext_lazy("Eight letters, from the host’s screen. A pasted link works too."),
        error_messages={"required": gettext_lazy("Type the room’s code.")},
        widget=forms.TextInput(
            {
                "class": "code",
                "autocomplete": "off",
                "autocapitalize": "characters",
                "spellcheck": "false",
                "autofocus": True,
            }
        ),
    )


def page(*methods: str) -> Callable[[View], View]:
    """A page that is never cached, and that explains a refusal which its view lets through."""

    def decorate(view: View) -> View:
        @wraps(view)
        def explaining(request: HttpRequest, **route: Any) -> HttpResponse:
            try:
                return view(request, **route)
            except Refused as refusal:
                context = {"reason": explain(refusal), "code": refusal.code}
                return render(request, "live/refused.html", context, status=status_of(refusal))

        return never_cache(require_http_methods(methods)(explaining))

    return decorate


def usual_name(request: HttpRequest) -> str:
    player = current_player(request)
    return ((player and player.name) or request.user.get_username())[: text.NAME_LENGTH]


def name_form(request: HttpRequest) -> NameForm:
    if request.method == "POST":
        return NameForm(request.POST)
    return NameForm(initial={"name": usual_name(request)})


def turned_down(form: forms.Form, refusal: Refused, field: str | None = None) -> int:
    form.add_error(field, explain(refusal))
    return status_of(refusal)


@page("GET", "HEAD", "POST")
def host(request: HttpRequest) -> HttpResponse:
    form = name_form(request)
    given = request.POST if form.is_bound else request.GET
    kind = given.get("game", "") if given.get("game") in GAMES else next(iter(GAMES))
    chosen = given.getlist(f"twist-{kind}" if form.is_bound else "twist")
    # From a list's own page. The form is sent back to the same address.
    lists = tuple(map(int, re.findall(r"\A[1-9][0-9]{0,14}\Z", request.GET.get("list", ""))))
    status = 400 if form.is_bound else 200
    if form.is_valid():
        try:
            code = entry.open_room(request, form.cleaned_data["name"], kind, chosen, lists=lists)
        except Refused as refusal:
            status = turned_down(form, refusal)
        else:
            return redirect("room", code)
    games = [
        {"kind": game.kind, "title": _(game.title), "twists": published_twists(game.kind)}
        for game in GAMES.values()
    ]
    context = {"form": form, "games": games, "kind": kind, "chosen": chosen}
    return render(request, "live/host.html", context, status=status)


@page("GET", "HEAD")
def join(request: HttpRequest) -> HttpResponse:
    form = CodeForm(request.GET if "code" in request.GET else None)
    status = 400 if form.is_bound else 200
    if form.is_valid():
        try:
            return redirect("room", entry.look_up(request, form.cleaned_data["code"]).code)
        except Refused as refusal:
            status = turned_down(form, refusal, "code")
    return render(request, "live/join.html", {"form": form}, status=status)


@page("POST")
def practise(request: HttpRequest) -> HttpResponse:
    kind = next(game.kind for game in GAMES.values() if game.has_bots)
    name = usual_name(request) or _("Learner")
    return redirect("room", entry.open_room(request, name, kind, [], practice=True))


def visiting_member(request: HttpRequest, found: Snapshot) -> Member | None:
    player = current_player(request)
    return found.room.member_for(player.pk) if player else None


def on_loopback(request: HttpRequest) -> bool:
    name = urlsplit(f"//{request.get_host()}").hostname or ""
    try:
        address = ip_address(name)
    except ValueError:
        return name.rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


@cache
def static_files(pattern: str) -> list[str]:
    """Listed in the page, so that the browser fetches them all at once."""
    return sorted(file.relative_to(STATIC).as_posix() for file in STATIC.glob(pattern))


@ensure_csrf_cookie
def table(request: HttpRequest, found: Snapshot, screen: bool) -> HttpResponse:
    facts = {
        "code": found.code,
        "screen": screen,
        "build": settings.BUILD,
        "kinds": list(GAMES),
        "guest": not request.user.is_authenticated,
        "loopback": on_loopback(request),
    }
    context = {
        "page": facts,
        "title": _(found.room.rules.title),
        "modules": static_files("games/**/*.js"),
        "stylesheets": static_files("games/*/table.css"),
    }
    return render(request, "live/table.html", context)


def doorstep(found: Snapshot) -> dict[str, Any]:
    """What someone who has the link, but no seat, is shown."""
    room = found.room
    host = room.find(room.host)
    return {
        "game": _(room.rules.title),
        "room_name": found.words.get(room.setup.name) if room.setup.name else None,
        "host": found.words.get(host.name) if host else None,
        "running": room.running,
    }


@page("GET", "HEAD", "POST")
def room(request: HttpRequest, code: str) -> HttpResponse:
    found = entry.look_up(request, code)
    member = visiting_member(request, found)
    seated = member is not None and member.role == "person"
    if code != found.code or (seated and request.method == "POST"):
        return redirect("room", found.code)
    if seated:
        return table(request, found, screen=False)
    form = name_form(request)
    form.fields["name"].widget.attrs["autofocus"] = not form.is_bound
    status = 400 if form.is_bound else 200
    if form.is_valid():
        try:
            entry.enter(request, code, form.cleaned_data["name"])
        except Refused as refusal:
            status = turned_down(form, refusal)
        else:
            return redirect("room", code)
    return render(request, "live/seat.html", {"form": form, **doorstep(found)}, status=status)


@page("GET", "HEAD", "POST")
def tv(request: HttpRequest, code: str) -> HttpResponse:
    if request.method == "POST":
        return redirect("room_tv", entry.enter(request, code, "", screen=True).code)
    found = entry.look_up(request, code)
    if visiting_member(request, found):
        return table(request, found, screen=True)
    return render(request, "live/screen.html", doorstep(found))


@page("GET", "HEAD")
def qr(request: HttpRequest, code: str) -> HttpResponse:
    link = request.build_absolute_uri(f"/r/{entry.look_up(request, code).code}/")
    image = BytesIO()
    segno.make_qr(link).save(image, kind="svg", light="#fff", omitsize=True)
    return HttpResponse(image.getvalue(), content_type="image/svg+xml")


urlpatterns = [
    path("host/", host, name="host"),
    path("join/", join, name="join"),
    path("practise/", practise, name="practise"),
    path("r/<str:code>/", room, name="room"),
    path("r/<str:code>/tv/", tv, name="room_tv"),
    path("r/<str:code>/qr.svg", qr, name="room_qr"),
]
