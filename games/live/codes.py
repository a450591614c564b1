"""Room codes: easy to say, and one in 17 billion."""

import re
import secrets
import unicodedata

ALPHABET = "BCDFGHJKMNPQRSTVWXZ"  # No vowels, so no words; no digits and no L, so no look-alikes.
LENGTH = 8


def new() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def read(typed: str) -> str:
    """The code in what someone typed or pasted, or "" if there is none."""
    text = unicodedata.normalize("NFKC", typed[:500])
    link = re.search(r"/r/([^/?#\s]+)", text, re.IGNORECASE)
    code = re.sub(r"[\W_]", "", link[1] if link else text).upper()
    return code if len(code) == LENGTH and set(code) <= set(ALPHABET) else ""
