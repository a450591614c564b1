"""A list as CSV that the importer reads back unchanged, and that no spreadsheet runs."""

import csv
import io

from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from content.categories.models import Category, CategoryList
from cooprules.spreadsheets import safe_cell


def as_csv(categories: QuerySet[Category]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(Category.COLUMNS)
    rows = categories.order_by("pk").values_list(*Category.COLUMNS)
    writer.writerows(map(safe_cell, row) for row in rows.iterator())
    return text.getvalue()


def download(category_list: CategoryList, categories: QuerySet[Category]) -> HttpResponse:
    name = f"{slugify(category_list.name, allow_unicode=True) or category_list.slug}.csv"
    return HttpResponse(
        as_csv(categories).encode("utf-8-sig"),  # Without the mark, Excel garbles accents.
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )
