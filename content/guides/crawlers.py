"""What search engines are told: the guides are for everyone, and tables are not."""

from django.contrib.sitemaps import Sitemap
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from content.guides.models import Guide

PRIVATE = ("/r/", "/rooms/", "/history/", "/saved/", "/accounts/", "/admin/", "/api/")


class PublicPages(Sitemap[str]):
    def items(self) -> list[str]:
        slugs = Guide.objects.filter(published=True).values_list("slug", flat=True)
        pages = ("guides:guide", "guides:twists")
        guides = [reverse(page, args=[slug]) for slug in slugs for page in pages]
        lists = [reverse("categories:index"), reverse("categories:draw")]
        return [reverse("guides:home"), *guides, *lists]

    def location(self, item: str) -> str:
        return item


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    lines = [
        "User-agent: *",
        *(f"Disallow: {path}" for path in PRIVATE),
        f"Sitemap: {request.build_absolute_uri(reverse('guides:sitemap'))}",
    ]
    return HttpResponse("\n".join(lines) + "\n", content_type="text/plain; charset=utf-8")
