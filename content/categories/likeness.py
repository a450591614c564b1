"""Numbers made from a category's words, so that an index can find its twins and near twins."""

import re
import unicodedata
from functools import lru_cache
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
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(STRAIGHT_QUOTES)
    return " ".join(text.casefold().split())


def terms(query: str) -> list[str]:
    """The first few words of a search."""
    return folded(query[:200].replace("\0", " ")).split()[:8]


def fingerprint(subject: str, low: str, high: str) -> int:
    """The same for categories that read the same. Sorting by it shuffles them."""
    return _hashed("\n".join(map(folded, (subject, low, high))))


@lru_cache(maxsize=4096)
def _stem(word: str) -> str:
    return "" if FILLER.fullmatch(word) else ENDING.sub("", word)


@lru_cache(maxsize=4096)
def stems(subject: str) -> frozenset[str]:
    """The words that carry the subject's meaning, without their endings."""
    words = WORD.findall(folded(subject)) or [folded(subject)]
    return frozenset(filter(None, map(_stem, words))) or frozenset(words)


def _keys(subject: str) -> tuple[list[str], list[str]]:
    """The keys that a subject is filed under, and those under which its near twins are filed.

    Take two subjects that share two stems, and have at most one each of their own. Among the first
    three stems of each, in a fixed order, are the same first two shared ones. So each pair among
    the three is a key. A subject of one stem also meets those of two that contain it.
    """
    first = sorted(stems(subject), key=_hashed)[:3]
    pairs = [" ".join(pair) for pair in combinations(first, 2)]
    alone, among_two = [f"{stem}." for stem in first], [f"{stem}+" for stem in first]
    match len(first):
        case 1:
            return alone * 3, alone + among_two
        case 2:
            return pairs + among_two, pairs + alone
    return pairs, pairs


def buckets(subject: str) -> list[int]:
    """The three buckets that a subject is filed in."""
    return [_hashed(key) for key in _keys(subject)[0]]


def neighbouring_buckets(subject: str) -> list[int]:
    return [_hashed(key) for key in _keys(subject)[1]]
