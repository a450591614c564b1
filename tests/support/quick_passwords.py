"""The real settings, except that hashing a password takes no time."""

from cooprules.settings import *  # noqa: F403

PASSWORD_HASHERS = ["tests.support.hashers.QuickHasher"]  # It verifies real hashes too.
