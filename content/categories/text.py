"""The one way in which typed or imported words are tidied."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

MAX_TAGS = 10
MAX_TAG_LENGTH = 30
# Composing takes quadratic time over a run of accents, and longer text fits no field anyway.
LONGEST_COMPOSED = 640
# Zero-width spaces, byte-order marks, soft hyphens and direction overrides. Joiners stay: emoji
# and several scripts need them.
INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff\u202a-\u202e\u2066-\u2069]")
CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffd-\uffff]")


def tidy(text: str) -> str:
    """One line, with single spaces and composed accents."""
    line = " ".join(INVISIBLE.sub("", text).split())
    return unicodedata.normalize("NFC", line) if len(line) <= LONGEST_COMPOSED else line


def validate_readable(text: str) -> None:
    if found := CONTROL.search(text):
        raise ValidationError(
            _("This has a character that cannot be shown (U+%(code)04X). Type it again.")
            % {"code": ord(found[0])}
        )


def tidy_tags(text: str) -> str:
    """Tags in lower case, each once, with a semicolon between them."""
    tags = (tidy(tag.lower()) for tag in re.split("[;,|]", text))
    return ";".join(dict.fromkeys(filter(None, tags)))


def validate_tags(text: str) -> None:
    validate_readable(text)
    tags = text.split(";")
    if len(tags) > MAX_TAGS:
        raise ValidationError(_("Use at most %(most)d tags.") % {"most": MAX_TAGS})
    if any(len(tag) > MAX_TAG_LENGTH for tag in tags):
        raise ValidationError(
            _("A tag can have at most %(most)d characters.") % {"most": MAX_TAG_LENGTH}
        )
