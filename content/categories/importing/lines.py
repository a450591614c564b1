"""Turns a file, or pasted text, into checked lines. Nothing here touches the database."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from django.core.exceptions import ValidationError
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from content.categories.importing import header, limits
from content.categories.importing.delimited import text_rows
from content.categories.importing.header import Row, Unreadable, keyword
from content.categories.importing.workbook import ZIP_SIGNATURE, workbook_rows
from content.categories.models import Category
from content.categories.refusal import Refusal
from content.categories.text import CONTROL, tidy
from cooprules.spreadsheets import plain_cell

CHOICES = {
    "kind": {"": "spoken", "spoken": "spoken", "action": "action"},
    "audience": {
        **dict.fromkeys(("", "all", "allages"), "all-ages"),
        **dict.fromkeys(("adult", "adults"), "adult"),
    },
}
UNCHECKED = {field.name for field in Category._meta.fields} - {*header.REQUIRED, "tags"}


@dataclass
class Line:
    number: int
    category: Category
    note: str = ""  # What is wrong with it, or what it repeats.

    @property
    def excerpt(self) -> str:
        """Enough to know a faulty line by."""
        return Truncator(CONTROL.sub("?", self.category.subject[:200])).chars(60)


@dataclass
class Table:
    sound: list[Line]
    faulty: list[Line]
    ignored_columns: list[str]


def read_file(data: bytes) -> Table:
    limits.check_size(len(data))
    if data.startswith(ZIP_SIGNATURE):
        return _table(workbook_rows(data))
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal(
            _(
                "The file is not UTF-8 text. In your spreadsheet choose Save As, "
                "then “CSV UTF-8” or “Excel workbook (.xlsx)”."
            )
        ) from None
    return _table(text_rows(text))


def read_pasted(text: str) -> Table:
    limits.check_size(len(text.encode()))
    return _table(text_rows(text, pasted=True))


def _table(source: Iterable[Row]) -> Table:
    rows = iter(source)
    names = next(filter(header.is_header, rows))
    at = header.positions(names)
    body = list(islice(rows, limits.MAX_ROWS + 1))
    if len(body) > limits.MAX_ROWS:
        raise limits.too_many_rows()
    others = (cell for n, cell in enumerate(names.cells) if cell and n not in at.values())
    table = Table(
        [], [], [CONTROL.sub("?", tidy(cell[:40])) for cell in islice(others, 20) if tidy(cell)]
    )
    headings = set(map(keyword, set(names.cells)))
    for row in body:
        cells = {name: row.cells[n] if n < len(row.cells) else "" for name, n in at.items()}
        spare = "".join(row.cells[len(names.cells) :]).strip()
        empty = not spare and not tidy("".join(cells.values()))
        if empty or all(keyword(cell) == name for name, cell in cells.items()):
            continue  # The second is the header again, as where two files were joined.
        category, faults = _checked(cells)
        if spare:
            faults = [
                _(
                    "This row has more cells than the header. "
                    "Put quotation marks round text that contains the separator."
                )
            ]
        elif all(keyword(cell) in headings for cell in cells.values()) and header.is_header(row):
            faults = [_("This is a second header, in another order. Import one table at a time.")]
        (table.faulty if faults else table.sound).append(
            Line(row.number, category, " ".join(faults))
        )
    if not table.sound and not table.faulty:
        raise Refusal(_("There is nothing to import: no categories follow the header."))
    return table


def _checked(cells: dict[str, str]) -> tuple[Category, list[str]]:
    faults = {name: str(cell) for name, cell in cells.items() if isinstance(cell, Unreadable)}
    values = {
        name: "" if name in faults else plain_cell(tidy(cell)) for name, cell in cells.items()
    }
    for name, meanings in CHOICES.items():
        typed = values.get(name, "")
        meant = meanings.get(keyword(typed) or typed)
        if meant is None:
            faults[name] = _("“%(typed)s” is not known. Use %(choices)s.") % {
                "typed": CONTROL.sub("?", typed[:40]),
                "choices": _(" or ").join(dict.fromkeys(meanings.values())),
            }
        values[name] = meant or ""
    category = Category(**values)
    try:
        category.clean_fields(UNCHECKED)
        category.clean()
    except ValidationError as error:
        faults = {name: said[0] for name, said in error.message_dict.items()} | faults
    return category, [f"{name}: {fault}" for name, fault in faults.items()]
