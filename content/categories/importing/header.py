"""Rows of cells, and which of them names the columns."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from itertools import islice
from typing import NamedTuple

from django.utils.translation import gettext as _

from content.categories.importing.limits import MAX_TITLE_ROWS
from content.categories.likeness import folded
from content.categories.models import Words
from content.categories.refusal import Refusal
from content.categories.text import tidy

REQUIRED = ("subject", "low", "high")
SPELLINGS = {"lowend": "low", "highend": "high", "tag": "tags"}


class Row(NamedTuple):
    number: int  # As a spreadsheet counts them, empty rows included.
    cells: list[str]


class Unreadable(str):
    """Stands for a cell that holds no text to import, and says why."""


def keyword(cell: str) -> str:
    """A column's name or a fixed value, however it was capitalised, spaced or punctuated."""
    word = re.sub(r"[ _:*.'\"-]", "", folded(tidy(cell[:100])))
    return SPELLINGS.get(word, word)


def _missing(row: Row) -> list[str]:
    names = set(map(keyword, set(row.cells)))
    return [name for name in REQUIRED if name not in names]


def is_header(row: Row) -> bool:
    return not _missing(row)


def top(rows: Iterable[Row]) -> Iterator[Row]:
    """The rows among which the header may be."""
    return islice(rows, MAX_TITLE_ROWS + 1)


def mentions_columns(rows: Iterable[Row]) -> bool:
    return any(len(_missing(row)) < len(REQUIRED) for row in rows)


def no_header(rows: list[Row]) -> Refusal:
    """Says what the likeliest of these rows lacks."""
    if not rows:
        return Refusal(_("There is nothing to import: the file is empty."))
    nearest = min(rows, key=lambda row: len(_missing(row)))
    if mentions_columns([nearest]):
        return Refusal(
            _(
                "The header in row %(row)d has no column named %(names)s. "
                "It needs subject, low and high."
            )
            % {"row": nearest.number, "names": _(" or ").join(_missing(nearest))}
        )
    return Refusal(
        _(
            "No header row was found. Put the column names subject, low and high above the "
            "categories, and save the file as “CSV UTF-8” or as an Excel workbook (.xlsx)."
        )
    )


def positions(header: Row) -> dict[str, int]:
    """Where each known column is."""
    found: dict[str, int] = {}
    names = [keyword(cell) if cell else "" for cell in header.cells]
    for at, name in enumerate(names):
        if name in found:
            raise Refusal(
                _("The header in row %(row)d has two columns named %(name)s. Remove one.")
                % {"row": header.number, "name": name}
            )
        if name in Words.COLUMNS:
            found[name] = at
    # Passing over a misspelt "audience" would offer adult categories to a class.
    for name in Words.COLUMNS:
        if name not in found and (near := get_close_matches(name, set(names), 1, 0.85)):
            raise Refusal(
                _(
                    "Is the column “%(found)s” in row %(row)d meant to be %(name)s? "
                    "Rename or remove it."
                )
                % {"found": near[0], "row": header.number, "name": name}
            )
    return found
