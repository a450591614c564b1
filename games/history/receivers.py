"""History follows a guest into their account, and goes with a deleted one."""

from typing import Any

from django.db.models import Exists, OuterRef
from django.dispatch import receiver

from cooprules.accounts.models import Player
from cooprules.accounts.signals import player_erased, players_merged
from games.history import tallies
from games.history.models import Game, Seat, ShareLink


@receiver(players_merged)
def move_games(guest: Player, account: Player, **kwargs: Any) -> None:
    seats = Seat.objects.filter(player=guest)
    if not seats.exists():
        return
    accounts_seat = Seat.objects.filter(game=OuterRef("game"), player=account)
    for spare in seats.filter(Exists(accounts_seat)):
        kept = Seat.objects.get(game=spare.game_id, player=account)
        kept.members += f" {spare.members}"
        kept.save(update_fields=["members"])
        spare.delete()
    seats.update(player=account)
    ShareLink.objects.filter(player=guest).update(player=account)
    tallies.recount(account.pk)


@receiver(player_erased)
def remove_games_of_nobody_else(player: Player, **kwargs: Any) -> None:
    """Seats, totals and links go with the player's row; names and words with their phrases."""
    others = Seat.objects.filter(game=OuterRef("pk")).exclude(player=player)
    Game.objects.filter(~Exists(others), seats__player=player).only("pk").delete()
