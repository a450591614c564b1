"""What a guest has done follows them into their account."""

from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction

from cooprules.accounts.models import Player, User
from cooprules.accounts.sessions import PLAYER, sign_out_everywhere
from cooprules.accounts.signals import players_merged


@transaction.atomic
def enter_account(session: SessionBase, user: User) -> None:
    """Give a session that has just signed in the account's player."""
    # The lock makes two devices that sign in together agree on one player.
    User.objects.select_for_update().get(pk=user.pk)
    # A suspended guest is left behind: the account may be the next person's at this computer.
    guests = Player.objects.filter(user=None, suspended_at=None).select_for_update()
    guest = guests.filter(pk=session.get(PLAYER, 0)).first()
    account = Player.objects.filter(user=user).first()
    if account is None:
        account, guest = guest or Player(), None
        account.user = user
        account.save()
    session[PLAYER] = account.pk
    session.save()  # Now, or the sign-in would be deleted with the guest.
    if guest:
        merge(guest, account)


def merge(guest: Player, account: Player) -> None:
    if guest.name:
        account.name = guest.name
        account.save(update_fields=["name"])
    players_merged.send(Player, guest=guest, account=account)
    sign_out_everywhere(guest)
    guest.delete()
