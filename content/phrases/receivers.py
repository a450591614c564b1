"""A person's words follow their account."""

from collections.abc import Iterable
from typing import Any

from django.dispatch import receiver

from content.phrases.models import Phrase
from cooprules.accounts import exports
from cooprules.accounts.models import Player
from cooprules.accounts.signals import player_erased, players_merged


@receiver(players_merged)
def move_words(guest: Player, account: Player, **kwargs: Any) -> None:
    Phrase.objects.filter(author=guest).update(author=account)


@receiver(player_erased)
def erase_words(player: Player, **kwargs: Any) -> None:
    Phrase.objects.filter(author=player).erase()


def words_of(player: Player) -> Iterable[dict[str, Any]]:
    said = Phrase.objects.filter(author=player).order_by("pk")
    return (dict(row) for row in said.values("kind", "text", "created_at").iterator())


exports.register("words", words_of)
