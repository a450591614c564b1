from typing import Any

from django.contrib import admin
from django.http import HttpRequest

LONGEST_SEARCH = 200


class ShortSearchAdmin(admin.ModelAdmin[Any]):
    """Searches for the start of a long text: SQLite fails on a huge pattern."""

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> Any:
        return super().get_search_results(request, queryset, search_term[:LONGEST_SEARCH])
