"""Deleting a person: an account or a guest."""

from django.db import transaction

from cooprules.accounts.models import Player, User
from cooprules.accounts.sessions import sign_out_everywhere
from cooprules.accounts.signals import player_erased, player_leaving


@transaction.atomic
def erase(player: Player) -> None:
    """Remove a player, and their name and words in every app. `User.delete()` comes here too."""
    player_erased.send(Player, player=player)
    sign_out_everywhere(player)
    player.delete()


def delete_account(user: User) -> None:
    """Call it outside any transaction, so that what is large can go first, in short turns."""
    for player in Player.objects.filter(user=user):
        player_leaving.send(Player, player=player)
    user.delete()
