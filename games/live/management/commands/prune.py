"""Removes what nobody can come back to. Nothing of an account's is ever in that."""

from argparse import ArgumentParser
from datetime import datetime, timedelta
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import transaction
from django.db.models import Exists, Model, OuterRef, Q, QuerySet
from django.utils import timezone

from content.categories.drawing import forget_rooms
from content.categories.hauling import clear_leftovers
from content.phrases.models import Phrase
from cooprules.accounts.models import Player, SignIn
from games.history.models import Game, Seat, ShareLink, Streak, Tally
from games.live.models import Lease, Membership, Room

IDLE_DAYS = 180
MOST_DAYS = 36500
BATCH = 500  # Rows a transaction, so that games go on meanwhile.
MADE_FROM_SEATS = (ShareLink, Streak, Tally)


def any_row(model: type[Model], *conditions: Q, **matching: str) -> Q:
    """A row of this model meets the conditions and matches these fields of the outer row."""
    outer = {field: OuterRef(other) for field, other in matching.items()}
    return Q(Exists(model._base_manager.filter(*conditions, **outer)))


def leftovers(now: datetime, days: int) -> dict[str, QuerySet[Any]]:
    """What goes, in order. No step changes what a later one finds, so a dry run is exact."""
    cutoff = now - timedelta(days=days)
    current = Q(expire_date__gt=now)
    has_account = Q(user__isnull=False)
    reachable = has_account | any_row(SignIn, current, player="pk")

    room_stays = (
        Q(active_at__gte=cutoff)
        | any_row(Lease, Q(expires_at__gte=cutoff), room_key="pk")
        | any_row(Membership, Q(player__user__isnull=False), room="pk")
    )
    in_a_room = any_row(Room, room_stays, pk="room_key")
    game_stays = in_a_room | any_row(Seat, any_row(Player, reachable, pk="player"), game="pk")
    phrase_stays = (
        in_a_room
        | any_row(Player, has_account, pk="author")
        | (~Q(kind=Phrase.Kind.CHAT) & any_row(Game, game_stays, room_key="room_key"))
    )
    staying: dict[Any, Q] = {
        SignIn: current,
        Membership: any_row(Room, room_stays, pk="room"),
        Seat: any_row(Game, game_stays, pk="game"),
        Phrase: phrase_stays,
    }
    # A new guest has a row a moment before they have a sign-in.
    player_stays = has_account | Q(created_at__gte=now - timedelta(days=1))
    for relation in Player._meta.get_fields(include_hidden=True):
        model: Any = relation.related_model
        if relation.auto_created and model and model not in MADE_FROM_SEATS:
            pointer = {relation.remote_field.name: "pk"}  # type: ignore[union-attr]
            player_stays |= any_row(model, staying.get(model, Q()), **pointer)

    return {
        "idle guest rooms": Room.objects.filter(~room_stays),
        "expired sign-ins": SignIn.objects.filter(~current),
        "stale leases": Lease.objects.filter(Q(expires_at__lt=cutoff) | ~in_a_room),
        "games that nobody can open": Game.objects.filter(~game_stays),
        "names, clues and chat lines": Phrase.objects.filter(~phrase_stays),
        "guests who left nothing": Player.objects.filter(~player_stays),
    }


def remove(rows: QuerySet[Any]) -> int:
    model, removed = rows.model, 0
    ahead = in_order = rows.order_by("pk").values_list("pk", flat=True)
    while batch := list(ahead[:BATCH]):
        with transaction.atomic():
            # Locked, then judged again: someone may have come back since the batch was read.
            list(model.objects.filter(pk__in=batch).select_for_update().values_list("pk"))
            going = list(in_order.filter(pk__in=batch))
            model.objects.filter(pk__in=going).only("pk").delete()
            if model is Room:
                forget_rooms(going)
        removed += len(going)
        ahead = in_order.filter(pk__gt=batch[-1])
    return removed


class Command(BaseCommand):
    help = "Remove long-idle guest rooms and expired sign-ins. Accounts lose nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--dry-run", action="store_true", help="Count, and remove nothing.")
        parser.add_argument(
            "--days",
            type=int,
            default=IDLE_DAYS,
            help="How long a guest room must have been idle (default: %(default)s).",
        )

    def handle(self, *args: Any, dry_run: bool, days: int, **options: Any) -> None:
        if not 1 <= days <= MOST_DAYS:
            raise CommandError(f"--days must be from 1 to {MOST_DAYS}.")
        self.stdout.write("Would remove:" if dry_run else "Removed:")
        for name, rows in leftovers(timezone.now(), days).items():
            self.stdout.write(f"{rows.count() if dry_run else remove(rows):>9} {name}")
        if not dry_run:
            clear_leftovers()
