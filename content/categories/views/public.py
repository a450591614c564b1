"""Browsing and searching the public lists."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from content.categories import exporting, likeness
from content.categories.forms import LANGUAGES
from content.categories.models import Category, CategoryList

LISTS_A_PAGE = 30
CATEGORIES_A_PAGE = 60


def public_lists() -> QuerySet[CategoryList]:
    return CategoryList.objects.filter(state=CategoryList.State.PUBLIC).order_by("pk")


def _shown(request: HttpRequest, categories: QuerySet[Category]) -> QuerySet[Category]:
    """Adult categories appear only on request."""
    if request.GET.get("adult"):
        return categories.order_by("pk")
    return categories.filter(audience=Category.Audience.ALL_AGES).order_by("pk")


def _cards(lists: list[CategoryList]) -> list[dict[str, Any]]:
    counts = (
        Category.objects.public()
        .filter(category_list__in=lists)
        .values("category_list")
        .annotate(
            all=Count("pk"),
            action=Count("pk", filter=Q(kind=Category.Kind.ACTION)),
            adult=Count("pk", filter=Q(audience=Category.Audience.ADULT)),
        )
    )
    by_list = {row["category_list"]: row for row in counts}
    return [
        {"list": each, "counts": by_list.get(each.pk), "language": LANGUAGES.get(each.language)}
        for each in lists
    ]


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    if likeness.terms(request.GET.get("q", "")):
        return _search(request, request.GET["q"])
    page = Paginator(public_lists(), LISTS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "categories/index.html", {"cards": _cards(list(page)), "page": page})


def _search(request: HttpRequest, query: str) -> HttpResponse:
    terms = likeness.terms(query)
    lists = [
        each
        for each in public_lists()
        if all(term in likeness.folded(f"{each.name} {each.description}") for term in terms)
    ]
    found = _shown(request, Category.objects.public().search(query).select_related("category_list"))
    page = Paginator(found, CATEGORIES_A_PAGE).get_page(request.GET.get("page"))
    context = {"cards": _cards(lists[:LISTS_A_PAGE]), "page": page, "searched": True}
    return render(request, "categories/index.html", context)


@require_safe
def detail(request: HttpRequest, slug: str) -> HttpResponse:
    category_list = get_object_or_404(public_lists(), slug=slug)
    found = category_list.categories.public().search(request.GET.get("q", ""))
    page = Paginator(_shown(request, found), CATEGORIES_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "list": category_list,
        "page": page,
        "adult_left_out": found.count() - page.paginator.count,
        "acted": any(each.kind == Category.Kind.ACTION for each in page),
    }
    return render(request, "categories/public.html", context)


@require_safe
def export(request: HttpRequest, slug: str) -> HttpResponse:
    category_list = get_object_or_404(public_lists(), slug=slug)
    return exporting.download(category_list, category_list.categories.public())
