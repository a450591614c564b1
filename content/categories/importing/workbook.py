"""Rows from an Excel workbook. openpyxl parses through defusedxml when that is installed."""

import io
import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, repeat
from typing import Any
from zipfile import ZipFile

from django.utils.translation import gettext as _

from content.categories.importing import header, limits
from content.categories.importing.header import Row, Unreadable
from content.categories.refusal import Refusal

ZIP_SIGNATURE = b"PK\x03\x04"
LAST_COLUMN = 256
MOST_FILLED_ROWS = limits.MAX_TITLE_ROWS + 1 + limits.MAX_ROWS
# A small file can describe vast sheets. These leave room for 5,000 rows of some 35 columns.
MOST_TAGS = 1_500_000
MOST_CELLS_PASSED = 5_000_000
FILLED_ROW_END = re.compile(rb"</(?:v|is)></c>(?:<c [^<>]*/>)*+</row>")
MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,2})([0-9]{1,7}):[A-Z]+([0-9]{1,7})"')
FORMULA_TAG = re.compile(rb"<(?:\w+:)?f[ />]")

# They concern styles and extensions, which are not read.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")


def workbook_rows(data: bytes) -> list[Row]:
    """The filled rows of the one sheet that has the header."""
    try:
        sheets = _sheets(data)
    except Refusal:
        raise
    except Exception as error:  # A damaged workbook fails in zlib, XML or openpyxl, in any way.
        raise Refusal(
            _("This workbook cannot be read. Save it again as .xlsx or as “CSV UTF-8”.")
        ) from error
    tables = {
        name: rows for name, rows in sheets.items() if any(map(header.is_header, header.top(rows)))
    }
    if len(tables) > 1:
        raise Refusal(
            _("Several sheets hold categories: %(names)s. Import one sheet at a time.")
            % {"names": ", ".join(tables)}
        )
    if not tables:
        raise header.no_header([row for rows in sheets.values() for row in rows])
    [rows] = tables.values()
    width = max(len(row.cells) for row in rows)
    return [Row(number, cells + [""] * (width - len(cells))) for number, cells in rows]


def _sheets(data: bytes) -> dict[str, list[Row]]:
    from openpyxl import load_workbook  # Slow to import, and most processes never need it.

    has_formulas = _inspect(data)
    values = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    formulas = load_workbook(io.BytesIO(data), read_only=True) if has_formulas else None
    sheets, walk = {}, Walk()
    for sheet in values.worksheets:
        if sheet.sheet_state == "visible":
            rows = walk.rows(sheet, formulas[sheet.title] if formulas else None)
            rows = _unmerged(sheet, rows)
            kept = sheets[sheet.title] = list(header.top(rows))
            if any(map(header.is_header, kept)):
                kept += islice(rows, limits.MAX_ROWS + 1)
    return sheets


def _inspect(data: bytes) -> bool:
    """Refuse what is past the limits before anything is parsed. True if it may hold formulas."""
    archive = ZipFile(io.BytesIO(data))
    # `zipfile` never unpacks more than a part declares.
    if sum(part.file_size for part in archive.infolist()) > limits.MAX_UNPACKED_BYTES:
        raise Refusal(
            _("The workbook is larger than 50 MB when unpacked. Save the list as “CSV UTF-8”.")
        )
    has_formulas, tags = False, 0
    for part in archive.infolist():
        xml = archive.read(part)
        tags += xml.count(b"<")
        if "worksheets/" in part.filename:
            if next(islice(FILLED_ROW_END.finditer(xml), MOST_FILLED_ROWS, None), None):
                raise limits.too_many_rows()
            has_formulas |= bool(FORMULA_TAG.search(xml))
    if tags > MOST_TAGS:
        raise _sprawling()
    return has_formulas


def _sprawling() -> Refusal:
    return Refusal(_("The workbook holds far more than a list. Save the list as “CSV UTF-8”."))


@dataclass
class Walk:
    """One pass over a workbook's sheets, empty cells included."""

    passed: int = 0

    def cells(self, sheet: Any) -> Iterator[Any]:
        sheet.reset_dimensions()  # Some programs write them wrongly.
        for row in sheet.iter_rows():
            self.passed += len(row) + 1
            if self.passed > MOST_CELLS_PASSED:
                raise _sprawling()
            yield row

    def rows(self, sheet: Any, formulas: Any) -> Iterator[Row]:
        typed = self.cells(formulas) if formulas else repeat(None)
        for number, (row, as_typed) in enumerate(zip(self.cells(sheet), typed, strict=False), 1):
            if row:
                cells = list(map(_text, row[:LAST_COLUMN], as_typed or row))
                if "".join(cells).strip():
                    yield Row(number, cells)


def _unmerged(sheet: Any, rows: Iterator[Row]) -> Iterator[Row]:
    """A cell merged down a column, such as one "adult" beside ten rows, counts for each row."""
    from openpyxl.utils import column_index_from_string

    starting = defaultdict(list)
    with sheet._get_source() as source:  # A read-only sheet does not list its merged cells.
        for letters, first, last in MERGED.findall(source.read()):
            starting[int(first)].append((column_index_from_string(letters.decode()) - 1, int(last)))
    running: dict[int, tuple[str, int]] = {}
    for number, cells in rows:
        for column, (text, last) in running.items():
            if number <= last:
                cells += [""] * (column + 1 - len(cells))
                cells[column] = text
        for column, last in starting[number]:
            if column < len(cells):
                running[column] = cells[column], last
        yield Row(number, cells)


def _text(cell: Any, as_typed: Any) -> str:
    value = cell.value
    if value is None:
        if as_typed.data_type == "f" and cell.data_type != "str":
            return Unreadable(_("This formula has no saved result. Replace it with text."))
        return ""
    if cell.data_type == "e":
        return Unreadable(_("This cell shows the error %(error)s.") % {"error": value})
    if isinstance(value, str):
        from openpyxl.utils.escape import unescape

        return unescape(value)
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return f"{value * 100:.12g}%" if "%" in cell.number_format else f"{value:.15g}"
    return Unreadable(_("The spreadsheet made this a date or a time. Format the cell as text."))
