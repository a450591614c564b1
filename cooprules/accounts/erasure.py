"""Deleting a person: an account or a guest."""

from django.db import transaction

from cooprules.accounts.models import Player
from cooprules.accounts.sessions import sign_out_everywhere
from cooprules.accounts.signals import player_erased


@transaction.atomic
def erase(player: Player) -> None:
    """Remove a player, and their name and words in every app. `User.delete()` comes here too."""
    player_erased.send(Player, player=player)
    sign_out_everywhere(player)
    player.delete()
