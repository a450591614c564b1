"""History is private to those who held cards: anyone else, staff too, is told that it is absent."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from cooprules.accounts.identity import current_player
from cooprules.ratelimit import Limit
from games.history import exports
from games.history.filters import Filters
from games.history.models import Seat, ShareLink
from games.history.paging import page_of
from games.history.recaps import recap_page
from games.history.rooms import room_by_code
from games.history.statistics import Choice, statistics

NOBODY = 0  # No player has this id, so a stranger's history is empty.
LINES_A_PAGE = 12
DOWNLOADS = Limit("history-csv", 20, 60 * 60)


def viewer(request: HttpRequest) -> int:
    player = current_player(request)
    return player.pk if player else NOBODY


def seats_of(player: int) -> QuerySet[Seat]:
    return Seat.objects.filter(player=player)


@require_safe
def games(request: HttpRequest) -> HttpResponse:
    filters = Filters(viewer(request), request.GET)
    page = page_of(filters) if filters.is_valid() else None
    context = {"form": filters, "page": page}
    return render(request, "history/list.html", context, status=200 if page else 400)


@require_safe
def games_as_json(request: HttpRequest) -> HttpResponse:
    filters = Filters(viewer(request), request.GET)
    if not filters.is_valid():
        message = " ".join(f"{name}: {errors[0]}" for name, errors in filters.errors.items())
        refusal = {"type": "refused", "id": None, "code": "malformed", "message": message}
        return JsonResponse(refusal, status=400)
    page, query = page_of(filters), request.GET.copy()
    query.pop("after", None)
    query["before"] = str(page.older)
    return JsonResponse(
        {
            "games": [exports.as_data(entry) for entry in page.entries],
            "next": f"{request.path}?{query.urlencode()}" if page.older else None,
        }
    )


@require_safe
def results(request: HttpRequest) -> HttpResponse:
    choice = Choice(viewer(request), request.GET)
    valid = choice.is_valid()
    found = statistics(choice) if valid else None
    choice.offer_rooms()
    lines = Paginator(found.lines if found else [], LINES_A_PAGE)
    context = {
        "form": choice,
        "found": found,
        "lines": lines.get_page(choice.cleaned_data.get("page")),
    }
    return render(request, "history/statistics.html", context, status=200 if valid else 400)


@require_safe
def download(request: HttpRequest) -> HttpResponseBase:
    player = viewer(request)
    if player != NOBODY and not DOWNLOADS.spend(player):
        return render(request, "429.html", status=429)
    return StreamingHttpResponse(
        exports.as_csv(player),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": 'attachment; filename="cooprules-games.csv"'},
    )


@require_safe
def from_room(request: HttpRequest, code: str, number: int) -> HttpResponse:
    player = viewer(request)
    room = room_by_code(player, code)
    if room is None:
        raise Http404
    seat = get_object_or_404(seats_of(player), game__room_key=room.key, game__number=number)
    return redirect("history:game", seat.game_id)


def seat_in(request: HttpRequest, pk: int) -> Seat:
    return get_object_or_404(seats_of(viewer(request)).select_related("game__rules"), game__pk=pk)


@require_safe
def game(request: HttpRequest, pk: int) -> HttpResponse:
    seat = seat_in(request, pk)
    template, context = recap_page(seat.game, seat.members)
    links = list(seat.game.links.order_by("pk"))
    mine = [link.get_absolute_url() for link in links if link.player_id == seat.player_id]
    context |= {
        "mine": True,
        "link": mine and request.build_absolute_uri(mine[0]),
        "shared_by_others": len(links) > len(mine),
    }
    return render(request, template, context)


@require_POST
def share(request: HttpRequest, pk: int) -> HttpResponse:
    seat = seat_in(request, pk)
    if not seat.game.links.filter(player=seat.player_id).exists():
        seat.game.links.create(player_id=seat.player_id)
    return redirect(f"{seat.game.get_absolute_url()}#share")


@require_POST
def revoke(request: HttpRequest, pk: int) -> HttpResponse:
    seat = seat_in(request, pk)
    seat.game.links.filter(player=seat.player_id).delete()
    messages.success(request, _("Your link to this game no longer works."))
    return redirect(seat.game)


@require_safe
@never_cache
def shared(request: HttpRequest) -> HttpResponse:
    key = request.GET.get("key", "")
    links = ShareLink.objects.filter(player__suspended_at=None).select_related("game__rules")
    link = links.filter(key=key).first() if key.isprintable() else None
    if link:
        response = render(request, *recap_page(link.game, ""))
    else:
        response = render(request, "history/no_link.html", status=404)
    response["Referrer-Policy"] = "no-referrer"
    return response
