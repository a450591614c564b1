"""Typed text: what is accepted, and when two names look alike."""

import re
import unicodedata
from collections.abc import Iterable

from games.rules.refusal import Refused, gettext_noop

NAME_LENGTH = 30
ROOM_NAME_LENGTH = 60
CLUE_LENGTH = 140
CHAT_LENGTH = 300
SUBJECT_LENGTH = 120
END_LENGTH = 60

# Zero-width spaces, and the controls that would reorder the text around this one.
UNSEEN = re.compile("[\u200b\u2060\ufeff\u202a-\u202e\u2066-\u2069]")
# Characters that draw nothing, though Unicode does not class them as formatting.
BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0100-\U000e01ef]"
)


def clean(typed: str, limit: int) -> str:
    """One tidy line, or a refusal."""
    text = " ".join(UNSEEN.sub("", unicodedata.normalize("NFC", typed)).split())
    if len(text) > limit:
        raise Refused("too_long", gettext_noop("Keep it to %(limit)s characters."), limit=limit)
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in text):
        raise Refused("malformed", gettext_noop("That text has a character that cannot be shown."))
    if not looks(text):
        raise Refused("empty", gettext_noop("Type something first."))
    return text


def looks(text: str) -> str:
    """Equal for texts that a reader would take for the same."""
    plain = unicodedata.normalize("NFKD", BLANK.sub("", text)).casefold()
    return "".join(c for c in plain if unicodedata.category(c) not in ("Cf", "Zs"))


def distinct(name: str, taken: Iterable[str]) -> str:
    """The name, numbered if it looks like one that is taken."""
    others = {looks(other) for other in taken}
    label, number = name, 1
    while looks(label) in others:
        number += 1
        label = f"{name} {number}"
    return label
