"""What rooms do when accounts or words change."""

from typing import Any

from django.dispatch import receiver

from content.phrases.signals import phrases_changed
from cooprules.accounts import exports
from cooprules.accounts.models import Player
from cooprules.accounts.signals import player_erased, players_merged, sign_ins_ended
from games.live import outside
from games.live.models import Membership
from games.live.relay import Hint
from games.live.worker import announce
from games.rules.room import seating


def replace_player(player: Player, heir: int | None) -> None:
    memberships = Membership.objects.filter(player=player).order_by("room")
    for key in list(memberships.values_list("room", flat=True)):
        outside.change_room(key, lambda room, moment: seating.merge(room, player.pk, heir, moment))


@receiver(players_merged)
def move_seats(guest: Player, account: Player, **kwargs: Any) -> None:
    replace_player(guest, account.pk)


@receiver(player_erased)
def give_up_seats(player: Player, **kwargs: Any) -> None:
    replace_player(player, None)


@receiver(sign_ins_ended)
def check_sockets(player_id: int, **kwargs: Any) -> None:
    announce(Hint(signed_out={player_id}))


@receiver(phrases_changed)
def reload_words(room_keys: set[int], **kwargs: Any) -> None:
    outside.words_changed(room_keys)


def rooms_of(player: Player) -> list[dict[str, Any]]:
    current = Membership.objects.filter(player=player).exclude(standing=Membership.Standing.FORMER)
    rows = current.values_list("room__code", "standing")
    return [{"code": code, "standing": standing} for code, standing in rows]


exports.register("rooms", rooms_of)
