"""The parts of the HTTP API that are ordinary pages. Views and commands are in `twin`."""

from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any, TypeVar

import msgspec
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_GET, require_POST

from content.categories import lobby
from content.moderation.reports import file_report
from content.phrases.models import Phrase
from cooprules.accounts.identity import current_player
from cooprules.accounts.models import Player
from games import bots
from games.live import door, entry, leases, library, limits, outside, telling
from games.live.snapshot import Snapshot
from games.live.threads import unanswered
from games.rules import the_game
from games.rules.catalog import GAMES
from games.rules.refusal import Refused, gettext_noop
from games.rules.room import commands
from games.rules.room.hosting import Slugs

Body = TypeVar("Body")
View = Callable[..., HttpResponse]


class NewRoom(msgspec.Struct):
    name: str
    game: str = next(iter(GAMES))
    twists: Slugs = ()


class Joining(msgspec.Struct):
    name: str = ""
    screen: bool = False


class Report(msgspec.Struct):
    ref: int
    reason: Annotated[str, msgspec.Meta(max_length=1000)] = ""


def answer(body: object, status: int = 200) -> HttpResponse:
    content = body if isinstance(body, bytes) else telling.encode(body)
    return HttpResponse(content, "application/json", status)


def endpoint(view: View) -> View:
    @wraps(view)
    def refusing(*args: Any, **kwargs: Any) -> HttpResponse:
        try:
            try:
                return view(*args, **kwargs)
            except OperationalError as fault:
                raise unanswered(fault) from fault
        except Refused as refusal:
            return answer(telling.refused(refusal), telling.status_of(refusal))

    return never_cache(refusing)


def read(request: HttpRequest, shape: type[Body]) -> Body:
    if len(request.body) > commands.MAX_COMMAND_BYTES:
        raise commands.too_large()
    try:
        return msgspec.json.decode(request.body, type=shape)
    except commands.UNREADABLE as fault:
        message = gettext_noop("That request could not be read: %(fault)s.")
        raise Refused("malformed", message, fault=str(fault)[:200]) from fault


def as_member(request: HttpRequest, code: str) -> tuple[Snapshot, Player, str]:
    snapshot, player = entry.look_up(request, code), current_player(request)
    if player is None or player.suspended_at:
        raise door.turned_away(snapshot.room, None)
    return snapshot, player, door.member_in(snapshot.room, player.pk).id


@require_GET
@ensure_csrf_cookie
@endpoint
def me(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    username = request.user.get_username() or None
    return answer({"name": (player and player.name) or username, "username": username})


@require_GET
@endpoint
def games(request: HttpRequest) -> HttpResponse:
    described = [
        {
            "kind": game.kind,
            "title": gettext(game.title),
            "has_bots": game.has_bots,
            "has_categories": game.has_categories,
            "takes_substitutes": game.takes_substitutes,
            "twists": library.twists(game.kind),
        }
        for game in GAMES.values()
    ]
    return answer({"games": described})


@require_POST
@endpoint
def create(request: HttpRequest) -> HttpResponse:
    new = read(request, NewRoom)
    return answer({"code": entry.open_room(request, new.name, new.game, list(new.twists))}, 201)


@require_POST
@endpoint
def join(request: HttpRequest, code: str) -> HttpResponse:
    joining = read(request, Joining)
    snapshot = entry.enter(request, code, joining.name, joining.screen)
    player = current_player(request)
    member = door.member_in(snapshot.room, player.pk if player else None)
    views = telling.Views(snapshot, leases.stored_presence(snapshot.key, snapshot.room))
    return answer(views.view(member.id, secrets=not joining.screen))


@require_GET
@endpoint
def categories(request: HttpRequest, code: str) -> HttpResponse:
    snapshot, _, member = as_member(request, code)
    room = snapshot.room
    overview = lobby.overview(snapshot.key, library.filters(room), room.owner_player)
    if member != room.owner:  # The owner's other private lists are nobody else's business.
        chosen = room.setup.filters.lists
        overview["lists"] = [e for e in overview["lists"] if not e["private"] or e["id"] in chosen]
    return answer(overview)


@require_POST
@endpoint
def report(request: HttpRequest, code: str) -> HttpResponse:
    snapshot, player, _ = as_member(request, code)
    sent = read(request, Report)
    if not 0 < sent.ref < snapshot.room.next_phrase:
        raise Refused("malformed", gettext_noop("Nothing in this room has that reference."))
    limits.spend(limits.REPORTS, player.pk)
    for phrase in Phrase.objects.filter(room_key=snapshot.key, number=sent.ref):
        file_report(player, phrase, sent.reason)
    return answer({"reported": sent.ref})


@require_POST
@endpoint
def hint(request: HttpRequest, code: str) -> HttpResponse:
    snapshot, player, _ = as_member(request, code)
    limits.spend(limits.HINTS, player.pk)
    room = outside.change_room(
        snapshot.key, lambda room, _: commands.use_hint(room, door.member_in(room, player.pk).id)
    ).room
    assert isinstance(room.game, the_game.State)  # No other game has bots.
    found = bots.hint_for(room.game, door.member_in(room, player.pk).id)
    return answer({"plays": found.plays, "reason": gettext(found.reason) % found.params})
