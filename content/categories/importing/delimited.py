"""Rows from CSV, TSV or pasted text. The separator is whichever one reveals the header."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress

from django.utils.translation import gettext as _

from content.categories.importing import header
from content.categories.importing.header import REQUIRED, Row
from content.categories.refusal import Refusal

SEPARATORS = ",;\t|"
SEPARATOR_LINE = re.compile(r'\s*"?sep=([^\w"\r\n ])', re.IGNORECASE)
# The header is looked for in this many characters.
OPENING = 32_000


def text_rows(text: str, *, pasted: bool = False) -> Iterator[Row]:
    """The filled rows, of which one near the top is the header."""
    declared = SEPARATOR_LINE.match(text)
    tried: dict[str, list[Row]] = {}
    for separator in dict.fromkeys((declared[1] if declared else "") + SEPARATORS):
        opening = tried[separator] = []
        with suppress(Refusal):  # Quotes that make no sense under the wrong separator.
            opening.extend(header.top(_rows(text[:OPENING], separator, strict=False)))
        if any(map(header.is_header, opening)):
            return _rows(text, separator, strict=True)
    everything = [row for rows in tried.values() for row in rows]
    # Three columns copied without their header. Only pasted text is sure to be previewed.
    bare = {len(row.cells) for row in tried["\t"]} == {len(REQUIRED)}
    if pasted and bare and not header.mentions_columns(tried["\t"][:1]):
        return _rows("\t".join(REQUIRED) + "\n" + text, "\t", strict=True, first=0)
    raise header.no_header(everything)


def _rows(text: str, separator: str, *, strict: bool, first: int = 1) -> Iterator[Row]:
    lines = io.StringIO(_mend_quotes(text, separator), newline="")
    number = first - 1
    try:
        for number, cells in enumerate(
            csv.reader(lines, delimiter=separator, strict=strict), first
        ):
            if cells and "".join(cells).strip():
                yield Row(number, cells)
    except csv.Error:
        raise Refusal(
            _("Row %(row)d has an unclosed quotation mark, or a cell that is far too long.")
            % {"row": number + 1}
        ) from None


def _mend_quotes(text: str, separator: str) -> str:
    """Allow two things that `csv` does not: spaces round a quoted cell, and `"Wow" moments`.

    A spreadsheet puts the second on the clipboard as it stands.
    """
    ends = re.escape(separator) + r"\r\n"
    space = rf"[^\S{ends}]*+"
    quoted = rf'("(?:[^"]++|"")*+"){space}(?![^{ends}])'
    cell = re.compile(rf'(?<![^{ends}]){space}(?:{quoted}|("[^{ends}]*))')

    def mend(found: re.Match[str]) -> str:
        if found[1] or found[2].count('"') % 2:
            return found[1] or found[2]
        return '"' + found[2].replace('"', '""') + '"'

    return cell.sub(mend, text) if '"' in text else text
