"""Who is asking."""

from collections.abc import Collection

from django.db.models import Q
from django.http import HttpRequest
from django.utils import timezone

from cooprules.accounts.models import Player, SignIn
from cooprules.accounts.sessions import PLAYER
from cooprules.accounts.suspension import Suspended


def current_player(request: HttpRequest) -> Player | None:
    """The visitor's player, or None for someone who has never played or signed in."""
    if request.user.is_authenticated:
        player = Player.objects.get_or_create(user=request.user)[0]
        if request.session.get(PLAYER) != player.pk:
            request.session[PLAYER] = player.pk
        return player
    guest = request.session.get(PLAYER)
    return Player.objects.filter(pk=guest, user=None).first() if guest else None


def ensure_player(request: HttpRequest) -> Player:
    """The visitor's player; a stranger becomes a guest, and a suspended player is refused."""
    player = current_player(request)
    if player is None:
        player = Player.objects.create()
        request.session[PLAYER] = player.pk
    if player.suspended_at:
        raise Suspended
    return player


def signed_in(session_keys: Collection[str]) -> dict[str, int]:
    """The player behind each session that still holds."""
    held = SignIn.objects.filter(
        Q(player__user=None) | Q(player__user__is_active=True),
        session_key__in=session_keys,
        expire_date__gt=timezone.now(),
        player__isnull=False,
        player__suspended_at=None,
    )
    return dict(held.values_list("session_key", "player_id"))
