"""What the lobby shows beside the host's choice of lists and subjects."""

from collections.abc import Callable
from dataclasses import replace
from hashlib import sha256
from typing import Any, TypeVar, cast

from django.core.cache import cache
from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from content.categories import edition
from content.categories.drawing import OFFERS, Filters, matching
from content.categories.models import Category, CategoryList, Seen

# Counting reads every category, so with more than this many a count is kept until they change.
MANY, KEPT_SECONDS = 5_000, 600
State = CategoryList.State
T = TypeVar("T")


def overview(room_key: int, filters: Filters, player_id: int | None) -> dict[str, Any]:
    offered = CategoryList.objects.filter(Q(state=State.PUBLIC) | Q(owner=player_id or 0))
    lists = list(offered.exclude(state=State.RETIRED).order_by("pk"))
    public = [each.pk for each in lists if each.state == State.PUBLIC]
    as_of = f"{edition.current()}{public}" if Category.stored.all()[MANY:].exists() else None
    everything = replace(filters, lists=(), exclude=())
    sizes = dict.fromkeys(public, 0) | _counted(_sizes, everything, player_id, as_of)
    # The owner's lists count unreviewed categories too.
    if own := tuple(each.pk for each in lists if player_id and each.owner_id == player_id):
        sizes |= dict.fromkeys(own, 0) | _sizes(matching(replace(everything, lists=own), player_id))
    total = _counted(_total, filters, player_id, as_of)
    seen = Seen.objects.filter(room_key=room_key).values("fingerprint")
    used = _total(matching(filters, player_id).filter(fingerprint__in=seen))
    tags = _counted(_tags, replace(filters, exclude=()), player_id, as_of)
    return {
        "lists": [
            {
                "id": each.pk,
                "name": each.name,
                "description": each.description,
                "language": each.language,
                "count": sizes[each.pk],
                "private": each.state != State.PUBLIC,
            }
            for each in lists
        ],
        "tags": sorted(tags.union(filters.exclude)),
        "matching": total,
        "fresh": max(0, total - used),
        "problem": _problem(total, filters, player_id) if total < OFFERS else None,
    }


def _counted(
    count: Callable[[QuerySet[Category]], T],
    filters: Filters,
    player_id: int | None,
    as_of: str | None,
) -> T:
    """`as_of` names the public categories as they stand. It is None if they are few."""
    pool = matching(filters, player_id)
    if as_of is None or filters.lists:  # Chosen lists may be private, and an index finds them.
        return count(pool)
    key = f"lobby:{count.__name__}:{sha256(f'{as_of}{filters}'.encode()).hexdigest()}"
    return cast(T, cache.get_or_set(key, lambda: count(pool), KEPT_SECONDS))


def _sizes(pool: QuerySet[Category]) -> dict[int, int]:
    return dict(pool.values_list("category_list").annotate(Count("pk")))


def _total(pool: QuerySet[Category]) -> int:
    return pool.values("fingerprint").distinct().count()


def _tags(pool: QuerySet[Category]) -> set[str]:
    lines = pool.values_list("tags", flat=True).distinct()
    return {tag for line in lines for tag in line.split(";") if tag}


def _problem(total: int, filters: Filters, player_id: int | None) -> str:
    def enough(eased: Filters) -> bool:
        return matching(eased, player_id).values("fingerprint").distinct()[OFFERS - 1 :].exists()

    everything = replace(filters, exclude=(), adult=True, action=True)
    if enough(replace(filters, exclude=())):
        cause = _("The rest are about subjects that you have left out.")
    elif enough(replace(everything, action=filters.action)):
        cause = _("The rest of these lists is for adults only.")
    elif enough(everything):
        cause = _("The rest of these lists is for acting out, not for speaking.")
    elif filters.lists:
        cause = _("The chosen lists are too short or no longer available. Choose another.")
    else:
        cause = _("This site has too few public categories. Choose a list of your own.")
    left = ngettext(
        "%(count)d category is left, and a game offers two.",
        "%(count)d categories are left, and a game offers two.",
        total,
    )
    return f"{left % {'count': total}} {cause}"
