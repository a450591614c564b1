"""Rows from an Excel workbook. openpyxl parses through defusedxml when that is installed."""

import io
import re
import warnings
from collections.abc import Iterator
from itertools import islice, repeat
from typing import Any
from zipfile import ZipFile

from django.utils.translation import gettext as _

from content.categories.importing import header, limits
from content.categories.importing.header import Row, Unreadable
from content.categories.refusal import Refusal

ZIP_SIGNATURE = b"PK\x03\x04"
LAST_ROW = 1_048_576
LAST_COLUMN = 256
MOST_FILLED_ROWS = limits.MAX_TITLE_ROWS + 1 + limits.MAX_ROWS
FILLED_ROW_END = re.compile(rb"</(?:v|is)></c>(?:<c [^<>]*/>)*+</row>")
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
    sheets = {}
    for sheet in values.worksheets:
        if sheet.sheet_state == "visible":
            rows = _rows(sheet, formulas[sheet.title] if formulas else None)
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
    has_formulas = False
    for part in archive.infolist():
        if "worksheets/" in part.filename:
            xml = archive.read(part)
            if next(islice(FILLED_ROW_END.finditer(xml), MOST_FILLED_ROWS, None), None):
                raise limits.too_many_rows()
            has_formulas |= bool(FORMULA_TAG.search(xml))
    return has_formulas


def _cells(sheet: Any) -> Iterator[Any]:
    sheet.reset_dimensions()  # Some programs write them wrongly.
    return islice(sheet.iter_rows(), LAST_ROW)


def _rows(sheet: Any, formulas: Any) -> Iterator[Row]:
    typed = _cells(formulas) if formulas else repeat(None)
    for number, (row, as_typed) in enumerate(zip(_cells(sheet), typed, strict=False), 1):
        if row:
            cells = list(map(_text, row[:LAST_COLUMN], as_typed or row))
            if "".join(cells).strip():
                yield Row(number, cells)


def _text(cell: Any, as_typed: Any) -> str:
    from openpyxl.utils.escape import unescape

    value = cell.value
    if value is None:
        if as_typed.data_type == "f" and cell.data_type != "str":
            return Unreadable(_("This formula has no saved result. Replace it with text."))
        return ""
    if cell.data_type == "e":
        return Unreadable(_("This cell shows the error %(error)s.") % {"error": value})
    if isinstance(value, str):
        return unescape(value)
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return f"{value * 100:.12g}%" if "%" in cell.number_format else f"{value:.15g}"
    return Unreadable(_("The spreadsheet made this a date or a time. Format the cell as text."))
