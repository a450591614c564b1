"""A person's lists follow their account. When it is erased, any rows still left cascade."""

from collections.abc import Iterable
from typing import Any

from django.dispatch import receiver

from content.categories import edition, hauling
from content.categories.models import Category, CategoryList
from cooprules.accounts import exports
from cooprules.accounts.models import Player
from cooprules.accounts.signals import player_erased, player_leaving, players_merged


@receiver(players_merged)
def move_lists(guest: Player, account: Player, **kwargs: Any) -> None:
    CategoryList.objects.filter(owner=guest).update(owner=account)
    Category.objects.filter(author=guest).update(author=account)


@receiver(player_leaving)
def delete_lists(player: Player, **kwargs: Any) -> None:
    for each in player.lists.all():
        hauling.delete_list(each)


@receiver(player_erased)
def outdate_counts(player: Player, **kwargs: Any) -> None:
    if Category.objects.filter(author=player).exists():
        edition.outdate()


def lists_of(player: Player) -> Iterable[dict[str, Any]]:
    for each in player.lists.order_by("pk"):
        yield {
            "name": each.name,
            "description": each.description,
            "language": each.language,
            "state": each.state,
            "categories": list(each.categories.order_by("pk").values(*Category.COLUMNS)),
        }


exports.register("lists", lists_of)
