"""A suspended player keeps their sign-ins and their history, but can do nothing."""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from cooprules.accounts.models import Player
from cooprules.accounts.signals import sign_ins_ended


class Suspended(PermissionDenied):
    def __init__(self) -> None:
        super().__init__(_("A moderator has suspended you, so you cannot play or post here."))


@transaction.atomic
def suspend(player: Player) -> None:
    player.suspended_at = timezone.now()
    player.save(update_fields=["suspended_at"])
    sign_ins_ended.send(Player, player_id=player.pk)


def reinstate(player: Player) -> None:
    player.suspended_at = None
    player.save(update_fields=["suspended_at"])


def is_suspended(player: Player) -> bool:
    return Player.objects.filter(pk=player.pk, suspended_at__isnull=False).exists()
