"""Opening and joining rooms, for the pages and the API alike."""

from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _
from msgspec.structs import replace

from cooprules.accounts.identity import current_player, ensure_player
from cooprules.accounts.models import Player
from cooprules.ratelimit import address, scaled
from games.live import codes, door, limits, models, outside
from games.live import snapshot as snapshots
from games.live.snapshot import Snapshot
from games.rules import text
from games.rules.catalog import GAMES
from games.rules.moment import Moment, Presence
from games.rules.refusal import Refused, gettext_noop
from games.rules.room import dealing, seating
from games.rules.room.state import Filters, Room, Setup


def named_player(request: HttpRequest, name: str) -> Player:
    """The visitor's player, who will be offered this name next time."""
    player = ensure_player(request)
    if name and player.name != name:
        Player.objects.filter(pk=player.pk).update(name=name)
    return player


def open_room(
    request: HttpRequest,
    name: str,
    game: str,
    twists: list[str],
    practice: bool = False,
    lists: tuple[int, ...] = (),
) -> str:
    name = text.clean(name, text.NAME_LENGTH)
    limits.spend(limits.NEW_ROOMS, address(request))
    player = named_player(request, "" if practice else name)
    owned = models.Membership.objects.filter(player=player, standing="owner")
    if owned.count() >= scaled(limits.ROOMS_OWNED):
        message = gettext_noop("You own too many rooms. Close one in “My rooms” first.")
        raise Refused("too_many_rooms", message)

    def furnish(room: Room, moment: Moment) -> Room:
        room = room.with_setup(filters=Filters(lists))
        room = seating.join(
            dealing.choose_game(room, game, twists, moment), player.pk, name, moment
        )
        if not practice:
            return room
        moment.presence = Presence()
        room = seating.add_bot(room.with_setup(practice=True, hints=True), moment)
        return dealing.start(replace(room, notices=()), moment)

    bare = snapshots.encode(Room(Setup(next(iter(GAMES)))))
    with transaction.atomic():
        created = False
        while not created:
            row, created = models.Room.objects.get_or_create(
                code=codes.new(), defaults={"state": bare}
            )
        return outside.change_room(row.pk, furnish).code


def look_up(request: HttpRequest, typed: str) -> Snapshot:
    player = current_player(request)
    return door.find(typed, player.pk if player else None, address(request))


def enter(request: HttpRequest, typed: str, name: str, screen: bool = False) -> Snapshot:
    """Joining twice gives the same seat."""
    key = look_up(request, typed).key
    name = _("Shared screen") if screen else text.clean(name, text.NAME_LENGTH)
    limits.spend(limits.NEW_SEATS, address(request))
    player = named_player(request, "" if screen else name)
    return outside.change_room(
        key,
        lambda room, moment: seating.join(
            room, player.pk, name, moment, "screen" if screen else "person"
        ),
    )
