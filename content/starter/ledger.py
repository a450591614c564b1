"""Starter content loads once: an upgrade adds what is new and brings nothing back."""

from collections.abc import Iterable

from content.starter.models import Loaded


def first_time(keys: Iterable[str]) -> set[str]:
    """Record the keys, and return those never seen before. Call it inside a transaction."""
    new = set(keys) - set(Loaded.objects.values_list("key", flat=True))
    Loaded.objects.bulk_create(Loaded(key=key) for key in new)
    return new
