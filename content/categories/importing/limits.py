from django.utils.translation import gettext as _

from content.categories.refusal import Refusal

MEGABYTE = 1024 * 1024
MAX_BYTES = 5 * MEGABYTE
MAX_UNPACKED_BYTES = 50 * MEGABYTE
MAX_ROWS = 5000
# How many filled rows of titles and notes may stand above the header.
MAX_TITLE_ROWS = 50


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Refusal(_("The file is larger than 5 MB. Split it into smaller files."))


def too_many_rows() -> Refusal:
    return Refusal(_("There are more than 5,000 rows. Split them into smaller files."))
