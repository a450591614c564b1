"""Files as people really save them read the same as a clean one, or are refused with the cause."""

import csv
import datetime
import io
import unicodedata
import zipfile

import pytest
from openpyxl import Workbook

from content.categories.importing.lines import read_file, read_pasted
from content.categories.refusal import Refusal

HEADER = ["subject", "low", "high", "kind", "audience", "tags"]
ROWS = [
    ["Cafés, by mood", "Gloomy", 'Truly "cosy"', "spoken", "all-ages", "food;places"],
    ["Dances", "Shy; stiff", "Wild", "action", "adult", ""],
    ["おやつ", "いまいち", "最高", "spoken", "all-ages", "food"],
]
TABLE = [HEADER, *ROWS]


def text(rows=TABLE, separator=",", ending="\r\n", **dialect):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, lineterminator=ending, **dialect).writerows(rows)
    return out.getvalue()


def workbook(rows=TABLE, change=lambda book: None):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    change(book)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def read(data):
    return read_file(data.encode() if isinstance(data, str) else data)


def words(table):
    assert [(line.number, line.note) for line in table.faulty] == []
    return [list(line.category.columns().values()) for line in table.sound]


def each_cell(change):
    return [[change(cell) for cell in row] for row in TABLE]


LAYOUTS = {
    "clean": TABLE,
    "upper-case header": [[name.upper() for name in HEADER], *ROWS],
    "header as the site words it": [
        ["Subject", "Low end", "High-end", "Kind:", "Audience", "Tag"],
        *ROWS,
    ],
    "columns in another order": [row[::-1] for row in TABLE],
    "extra columns": [["id", *HEADER, "notes"], *(["7", *row, "keep, maybe"] for row in ROWS)],
    "stray spaces": each_cell(lambda cell: f" \u00a0{cell.replace(' ', '  ')} "),
    "zero-width spaces": each_cell(lambda cell: f"\u200b{cell}"),
    "empty rows": [HEADER, [], ROWS[0], [""] * 6, [" "], *ROWS[1:], [], []],
    "title above": [["Our categories; low, high and all"], ["By subject"], [], *TABLE],
    "not at A1": [[], [""] * 8, *(["", "", *row] for row in TABLE)],
    "decomposed accents": each_cell(lambda cell: unicodedata.normalize("NFD", cell)),
    "line break in a cell": each_cell(lambda cell: cell.replace("by mood", "by\nmood")),
    "header repeated": [HEADER, ROWS[0], HEADER, *ROWS[1:]],
    "values as people type them": [
        HEADER,
        [*ROWS[0][:3], "", "All ages", "Food, Places"],
        [*ROWS[1][:3], "ACTION", "Adults"],
        [*ROWS[2][:3], "Spoken", "", "food; food;"],
    ],
}
FORMATS = {
    "comma": text,
    "semicolon": lambda rows: text(rows, ";"),
    "tab": lambda rows: text(rows, "\t"),
    "xlsx": workbook,
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("saved_as", FORMATS)
def test_each_layout_reads_the_same_in_each_format(layout, saved_as):
    assert words(read(FORMATS[saved_as](LAYOUTS[layout]))) == ROWS


SPELLINGS = {
    "sep line": "sep=;\r\n" + text(separator=";"),
    "sep line naming an odd separator": '"sep=~"\n' + text(separator="~"),
    "byte-order mark": "\ufeff" + text(quoting=csv.QUOTE_ALL),
    "mark and sep line": "\ufeffsep=,\n" + text(),
    "unix endings": text(ending="\n"),
    "old mac endings": text(ending="\r"),
    "doubled endings": text(ending="\r\r\n"),
    "no last ending": text().rstrip(),
    "spaces round quotes": text(quoting=csv.QUOTE_ALL).replace('","', '" , "'),
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_each_way_of_writing_text_reads_the_same(name):
    assert words(read(SPELLINGS[name])) == ROWS


def test_pasted_cells_keep_their_quotation_marks_and_need_no_header():
    table = read_pasted('\n"Wow" moments\tMild\tHuge\r\nSnacks\tBland\tMoreish\r\n')
    assert [row[:3] for row in words(table)] == [
        ['"Wow" moments', "Mild", "Huge"],
        ["Snacks", "Bland", "Moreish"],
    ]
    assert [line.number for line in table.sound] == [2, 3]


def test_a_workbook_s_table_is_found_on_any_sheet():
    def add_cover(book):
        book.create_sheet("Read me", 0).append(["Notes"])

    assert words(read(workbook(change=add_cover))) == ROWS


def test_a_cell_merged_down_a_column_counts_for_each_of_its_rows():
    rows = [HEADER, *([subject, "a", "b"] for subject in "WXYZ")]
    rows[2] += ["", "adult"]
    table = read(workbook(rows, lambda book: book.active.merge_cells("E3:E4")))
    assert [row[4] for row in words(table)] == ["all-ages", "adult", "adult", "all-ages"]


def test_numbers_in_a_workbook_read_as_they_are_shown():
    def as_percent(book):
        book.active["C2"].number_format = "0%"

    assert words(read(workbook([HEADER, [1984, 0.5, 1]], as_percent)))[0][:3] == [
        "1984",
        "0.5",
        "100%",
    ]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (text([HEADER, [], ["Cats", "", "Loud"]]), "low: This field cannot be blank"),
        (text([HEADER, [], ["Cats", "Loud", "loud"]]), "ends of the scale must differ"),
        (text([HEADER, [], ["x" * 201, "a", "b"]]), "at most 200 characters"),
        (text([HEADER, [], ["a" + "\u0315\u0300" * 9000, "a", "b"]]), "at most 200 characters"),
        (text([HEADER, [], ["Ca\0ts", "a", "b"]]), "cannot be shown (U+0000)"),
        (text([HEADER, [], ["Cats", "a", "b", "sung"]]), "Use spoken or action"),
        (text([HEADER, [], ["Cats", "a", "b", "", "18+"]]), "Use all-ages or adult"),
        (text([HEADER, [], ["Cats", "a", "b", "", "", "x" * 31]]), "at most 30 characters"),
        ("subject,low,high\n\nCats, big,Quiet,Loud", "more cells than the header"),
        ("subject,low,high\n\nlow,subject,high", "second header"),
        (workbook([HEADER, [], ["Days", datetime.date(2020, 1, 2), "b"]]), "date or a time"),
        (workbook([HEADER, [], ["Cats", "a", "b", "", "=A1"]]), "audience: This formula"),
        (workbook([HEADER, [], ["#REF!", "a", "b"]]), "shows the error #REF!"),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_a_faulty_row_is_named_with_its_number_and_cause(data, cause):
    [line] = read(data).faulty
    assert line.number == 3
    assert cause in line.note


def zipped(name, content):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return out.getvalue()


def numbered(count):
    return [HEADER[:3], *([f"Subject {n}", "a", "b"] for n in range(count))]


def fill_last_column(book):
    for row in range(1, 400):
        book.active[f"XFD{row}"].number_format = "@"


REFUSED = {
    "latin-1": (lambda: text(TABLE[:2]).encode("cp1252"), "CSV UTF-8"),
    "utf-16": (lambda: text().encode("utf-16"), "CSV UTF-8"),
    "utf-16 without a mark": (lambda: text([HEADER, ROWS[1]]).encode("utf-16-le"), "CSV UTF-8"),
    "empty": (lambda: "", "the file is empty"),
    "header alone": (lambda: text([HEADER]), "no categories follow"),
    "no header": (lambda: text(ROWS), "No header row"),
    "missing column": (lambda: "Title\nsubject;low\nCats;Quiet", "row 2 has no column named high"),
    "column twice": (lambda: "subject,low,high,Low\na,b,c,d", "two columns named low"),
    "misspelt column": (lambda: "subject,low,high,audiance\na,b,c,adult", "meant to be audience"),
    "open quote": (lambda: 'subject,low,high\na,b,c\n"d,e,f\ng,h,i', "Row 3 has an unclosed"),
    "open quote before a quoted cell": (
        lambda: 'subject,low,high\n"d,e,f\n"g",h,i',
        "Row 2 has an unclosed",
    ),
    "two tables": (
        lambda: workbook(change=lambda book: book.copy_worksheet(book.active)),
        "Several sheets",
    ),
    "damaged workbook": (lambda: workbook()[:900], "cannot be read"),
    "another kind of zip": (lambda: zipped("content.xml", "<a/>"), "cannot be read"),
    "too big": (lambda: b"a" * (5 * 2**20 + 1), "larger than 5 MB"),
    "too big unpacked": (lambda: zipped("a", bytes(50 * 2**20 + 1)), "larger than 50 MB"),
    "a vast empty sheet": (lambda: workbook(change=fill_last_column), "far more than a list"),
    "too much to parse": (lambda: zipped("a", "<c/>" * 1_600_000), "far more than a list"),
    "too many rows": (lambda: text(numbered(5001)), "more than 5,000 rows"),
    "too many rows in a workbook": (lambda: workbook(numbered(5001)), "more than 5,000 rows"),
    "too many rows to parse": (
        lambda: zipped("xl/worksheets/sheet1.xml", "<row><c><v>1</v></c></row>" * 6000),
        "more than 5,000 rows",
    ),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(name):
    make, cause = REFUSED[name]
    with pytest.raises(Refusal, match=cause):
        read(make())


def test_five_thousand_rows_are_within_the_limit():
    assert len(read(text([["Title"], *numbered(5000), [], []])).sound) == 5000
