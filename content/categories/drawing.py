"""What rooms ask of the lists: a draw, and a record of what happened."""

import secrets
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, Subquery, Value, When
from django.db.models.functions import Concat

from content.categories.likeness import HASH_BITS
from content.categories.models import IN_USE, Category, CategoryList, Seen

OFFERS = 2
# A draw picks among this many neighbours, which evens out the gaps between fingerprints.
WINDOW = 12
State = CategoryList.State
chance = secrets.SystemRandom()


@dataclass(frozen=True)
class Filters:
    lists: tuple[int, ...] = ()  # None chosen means every public list.
    exclude: tuple[str, ...] = ()
    adult: bool = False
    action: bool = False


@dataclass(frozen=True)
class Drawn:
    id: int
    subject: str
    low: str
    high: str
    author_id: int | None


def _open_to(player_id: int | None) -> Q:
    """Public categories, and all of those in the player's own lists."""
    allowed = Q(reviewed=True, category_list__state=State.PUBLIC)
    # Never matches for None. Being an OR also keeps SQLite on the index of the chosen lists.
    own = Q(category_list__owner=player_id or 0) & ~Q(category_list__state=State.RETIRED)
    return IN_USE & (allowed | own)


def _suited(filters: Filters) -> Q:
    suited = Q()
    if not filters.adult:
        suited &= Q(audience=Category.Audience.ALL_AGES)
    if not filters.action:
        suited &= Q(kind=Category.Kind.SPOKEN)
    return suited


def matching(filters: Filters, player_id: int | None) -> QuerySet[Category]:
    """Every category that these filters let this player's room draw."""
    pool: QuerySet[Category] = Category.objects.public()
    if filters.lists:
        pool = Category.objects.filter(_open_to(player_id), category_list__in=filters.lists)
    if filters.exclude:
        pool = pool.alias(fenced=Concat(Value(";"), "tags", Value(";")))
        for tag in filters.exclude:
            pool = pool.exclude(fenced__contains=f";{tag.lower()};")
    return pool.filter(_suited(filters))


def _first(pool: QuerySet[Category], count: int) -> dict[int, Drawn]:
    rows = pool.values_list("fingerprint", "pk", "subject", "low", "high", "author")[:count]
    return {row[0]: Drawn(*row[1:]) for row in rows}


def following(pool: QuerySet[Category], position: int, count: int) -> dict[int, Drawn]:
    """By fingerprint, up to `count` categories that follow a position in the circular shuffle."""
    pool = pool.order_by("fingerprint")
    found = _first(pool.filter(fingerprint__gt=position), count)
    if len(found) < count:
        found |= _first(pool.filter(fingerprint__lte=position), count - len(found))
    return found


def draw(
    room_key: int,
    filters: Filters,
    player_id: int | None,
    count: int,
    avoid: Collection[int] = (),
) -> list[Drawn]:
    """Up to `count` categories: new to the room while there are any, then the longest unseen."""
    pool = matching(filters, player_id)
    if avoid:
        avoided = Category.objects.filter(pk__in=avoid).values("fingerprint")
        pool = pool.exclude(fingerprint__in=avoided)
    seen = Seen.objects.filter(room_key=room_key, fingerprint=OuterRef("fingerprint"))
    near = following(pool.filter(~Exists(seen)), chance.getrandbits(HASH_BITS), count + WINDOW)
    drawn = chance.sample(list(near.values()), min(count, len(near)))
    if len(drawn) < count:
        oldest = pool.filter(Exists(seen)).order_by(Subquery(seen.values("at")), "fingerprint")
        drawn += _first(oldest, count + WINDOW).values()
    return drawn[:count]


def record(events: Sequence[tuple[int, int, str]]) -> None:
    """Count (room, category, "offered" | "chosen" | "redrawn" | "won"), and note the offers."""
    if not events:
        return
    with transaction.atomic(savepoint=False):
        involved = Category.objects.filter(pk__in={event[1] for event in events})
        # Locked in one order, so that two workers cannot deadlock over the counts.
        words = dict(involved.select_for_update().order_by("pk").values_list("pk", "fingerprint"))
        counts: dict[str, Counter[int]] = defaultdict(Counter)
        offers: dict[tuple[int, int], Seen] = {}
        for room, category, what in events:
            counts[what][category] += 1
            if what == "offered" and category in words:
                offers[room, words[category]] = Seen(room_key=room, fingerprint=words[category])
        involved.update(
            **{
                what: F(what) + Case(*(When(pk=pk, then=n) for pk, n in each.items()), default=0)
                for what, each in counts.items()
            }
        )
        Seen.objects.bulk_create(
            offers.values(),
            update_conflicts=True,
            unique_fields=["room_key", "fingerprint"],
            update_fields=["at"],
        )


def forget_rooms(room_keys: Collection[int]) -> None:
    Seen.objects.filter(room_key__in=room_keys).delete()
