"""Numbers made from a category's words, so that an index can find its twins and near twins."""

import re
import unicodedata
from hashlib import blake2b
from itertools import combinations

HASH_BITS = 56
STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")
# Chinese and Japanese have no spaces, so each of their characters counts as a word.
WORD = re.compile(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+")
# English endings, with a consonant that they doubled. Other languages match on whole words.
ENDING = re.compile(r"(?<=\w\w(\w))\1?(?:ing|ed|[eisy])*$")
FILLER = re.compile(
    "a|an|and|are|at|be|by|could|for|from|in|is|it|might|of|on|or|s|that|the|things?|to|with"
    "|would|your?"
)


def _hashed(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=HASH_BITS // 8).digest())


def folded(text: str) -> str:
    """The text without differences of letter case, spacing, quotes or composition."""
    plain = unicodedata.normalize("NFKC", text).casefold().translate(STRAIGHT_QUOTES)
    return " ".join(plain.split())


def terms(query: str) -> list[str]:
    """The first few words of a search."""
    return folded(query[:200].replace("\0", " ")).split()[:8]


def fingerprint(subject: str, low: str, high: str) -> int:
    """The same for categories that read the same. Sorting by it shuffles them."""
    return _hashed("\n".join(map(folded, (subject, low, high))))


def stems(subject: str) -> set[str]:
    """The words that carry the subject's meaning, without their endings."""
    words = WORD.findall(folded(subject)) or [folded(subject)]
    telling = [word for word in words if not FILLER.fullmatch(word)]
    return {ENDING.sub("", word) for word in telling or words}


def buckets(subject: str) -> tuple[int, int, int]:
    """Two subjects share a bucket if they share two stems and each has at most one of its own.

    Take each one's first three stems in a fixed order: at most one of the three is its own, so both
    hold the same first two common stems. Each pair among the three is therefore a bucket.
    """
    first = sorted(stems(subject), key=_hashed)[:3]
    # A subject of two stems also meets one that is just either of them.
    groups = [*combinations(first, 2), *combinations(first, 1)] * 3
    one, two, three = (_hashed(" ".join(group)) for group in groups[:3])
    return one, two, three
