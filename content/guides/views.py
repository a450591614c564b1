from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.cache import add_never_cache_headers
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from content.guides import pages
from content.guides.finder import FinderForm, find
from content.guides.models import Guide

always_fresh = cache_control(private=True, no_cache=True)


@require_safe
@always_fresh
def home(request: HttpRequest) -> HttpResponse:
    form = FinderForm(request.GET)
    form.is_valid()  # A field with an error says so, and the others still narrow the search.
    context = {
        "form": form,
        "found": find(**form.cleaned_data),
        "narrowed": any(form.cleaned_data.values()),
    }
    return render(request, "guides/home.html", context)


@require_safe
@always_fresh
def read(request: HttpRequest, slug: str, page: Callable[..., HttpResponse]) -> HttpResponse:
    preview = "preview" in request.GET and request.user.has_perm("guides.view_guide")
    guides = Guide.objects.all() if preview else Guide.objects.filter(published=True)
    response = page(request, get_object_or_404(guides, slug=slug), preview=preview)
    if request.user.is_authenticated:
        # It holds private notes, which Back must not show to the next person at this computer.
        add_never_cache_headers(response)
    return response


@require_safe
@always_fresh
def rules(request: HttpRequest, slug: str) -> HttpResponse:
    return pages.rules_fragment(request, get_object_or_404(Guide, slug=slug, published=True))
