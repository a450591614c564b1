"""Who is asking."""

from collections.abc import Collection

from django.http import HttpRequest
from django.utils import timezone

from cooprules.accounts.models import Player, SignIn
from cooprules.accounts.sessions import PLAYER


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
    """The visitor's player; a stranger becomes a guest."""
    player = current_player(request)
    if player is None:
        player = Player.objects.create()
        request.session[PLAYER] = player.pk
    return player


def signed_in(session_keys: Collection[str]) -> dict[str, int]:
    """The player behind each session that still holds."""
    held = SignIn.objects.filter(
        session_key__in=session_keys, expire_date__gt=timezone.now(), player__isnull=False
    )
    return dict(held.values_list("session_key", "player_id"))
