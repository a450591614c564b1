"""A token that changes whenever categories do. Counts that are kept are filed under it."""

import secrets
from functools import partial

from django.core.cache import cache
from django.db import transaction

KEY = "categories:edition"


def current() -> str:
    """Read it before counting, so that a change made meanwhile leaves the count unused."""
    return str(cache.get_or_set(KEY, secrets.token_hex, None))


def outdate() -> None:
    """Also due when a list becomes public: it may have changed unnoticed while it was not."""
    transaction.on_commit(partial(cache.delete, KEY), robust=True)
