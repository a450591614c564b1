"""An account's saved items. No change here drops words that its author has not seen."""

from collections.abc import Iterable
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from content.saved.models import SavedItem
from cooprules.accounts.models import Player, User

MOST_ITEMS = 1000
LONGEST_NOTE = 20_000


def both(kept: str, other: str) -> str:
    """Two notes as one. Joining the same note twice adds it once, so a merge can be retried."""
    if not other or f"\n\n{other}\n\n" in f"\n\n{kept}\n\n":
        return kept
    return other if not kept or other.startswith(f"{kept}\n") else f"{kept}\n\n{other}"


@transaction.atomic
def keep(user: User, key: str, title: str, note: str, based_on: str = "") -> SavedItem:
    """Save an item. Its note replaces `based_on`; anything else that is stored is kept too."""
    User.objects.select_for_update().get(pk=user.pk)  # Two devices take turns.
    items = SavedItem.objects.filter(user=user)
    item = items.filter(key=key).first()
    if item is None:
        if items.count() >= MOST_ITEMS:
            raise ValidationError(_("You have saved as much as fits. Remove something first."))
        item = SavedItem(user=user, key=key)
    item.title = title
    item.note = note if item.note == based_on else both(item.note, note)
    if len(item.note) > LONGEST_NOTE:
        raise ValidationError(_("With what you wrote on another device, this note is too long."))
    item.save()
    return item


def rows_to_export(player: Player) -> Iterable[dict[str, Any]]:
    items = SavedItem.objects.filter(user__player=player).order_by("pk")
    return [dict(row) for row in items.values("title", "note", "saved_at")]


def saved_by(user: User | AnonymousUser) -> dict[str, SavedItem] | None:
    """By key. None for a guest, whose items only their browser knows."""
    if not user.is_authenticated:
        return None
    return {item.key: item for item in SavedItem.objects.filter(user=user).order_by("pk")}
