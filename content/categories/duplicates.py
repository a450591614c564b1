"""Finds the public categories that some new ones resemble, through their buckets' indexes."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Q

from content.categories import likeness
from content.categories.models import Category, Words
from content.categories.turns import batches

SHOWN = 3
LEAST_OVERLAP = 0.5
AT_ONCE = 100
# The most candidates that a query reads for each entry, however crowded a bucket is.
MOST_CANDIDATES = 150


class Likely(NamedTuple):
    pk: int
    subject: str
    low: str
    high: str
    list_name: str


def likely_duplicates(entries: Sequence[Words]) -> list[list[Likely]]:
    """For each entry, the few public categories most like it, closest first."""
    if not entries:
        return []
    if len(entries) > AT_ONCE:
        return [found for batch in batches(entries, AT_ONCE) for found in likely_duplicates(batch)]
    buckets = [likeness.neighbouring_buckets(entry.subject) for entry in entries]
    keys = {key for each in buckets for key in each}
    shared = Q(bucket_1__in=keys) | Q(bucket_2__in=keys) | Q(bucket_3__in=keys)
    columns = (*Category.BUCKETS, "pk", "subject", "low", "high", "category_list__name")
    most = MOST_CANDIDATES * len(entries)
    rows = Category.objects.public().filter(shared).values_list(*columns)[:most]
    if len(rows) == most and len(entries) > 1:
        half = len(entries) // 2  # One crowded bucket must not crowd out the others.
        return likely_duplicates(entries[:half]) + likely_duplicates(entries[half:])
    members = defaultdict(set)
    for row in rows:
        candidate = Likely(*row[3:])
        for key in keys.intersection(row[:3]):
            members[key].add(candidate)
    return [
        _closest(entry, set().union(*(members[key] for key in each)))
        for entry, each in zip(entries, buckets, strict=True)
    ]


def _closest(entry: Words, candidates: set[Likely]) -> list[Likely]:
    own = likeness.stems(entry.subject)
    scored = []
    for candidate in candidates:
        theirs = likeness.stems(candidate.subject)
        overlap = len(own & theirs) / len(own | theirs)
        if overlap >= LEAST_OVERLAP:
            scored.append(
                (-overlap, (candidate.low, candidate.high) != (entry.low, entry.high), candidate)
            )
    return [candidate for *_, candidate in sorted(scored)[:SHOWN]]
