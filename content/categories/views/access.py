"""Whose lists the signed-in visitor may work on."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from content.categories.models import CategoryList
from cooprules.accounts.identity import current_player
from cooprules.accounts.models import Player


def author(request: HttpRequest) -> Player:
    player = current_player(request)
    if player is None or player.user_id is None:
        raise PermissionDenied
    return player


def own_list(request: HttpRequest, slug: str) -> CategoryList:
    return get_object_or_404(CategoryList, slug=slug, owner=author(request))
