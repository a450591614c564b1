"""A guide's pages, for readers and for an editor's preview alike."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from content.guides import difficulty
from content.guides.models import AnyPart, Guide, Section

Kind = Section.Kind


def shown(parts: QuerySet[AnyPart], preview: bool) -> list[AnyPart]:
    return list(parts if preview else parts.filter(published=True))


def of_kind(sections: list[Section], *kinds: str) -> list[Section]:
    return [section for section in sections if section.kind in kinds]


def shared_context(guide: Guide, preview: bool) -> dict[str, Any]:
    twists = shown(guide.twists.all(), preview)
    return {
        "guide": guide,
        "preview": preview,
        "twists": twists,
        "rule_sets": difficulty.rule_sets(guide, twists),
        "player_counts": difficulty.player_counts(guide),
    }


def guide_page(request: HttpRequest, guide: Guide, *, preview: bool) -> HttpResponse:
    sections = shown(guide.sections.all(), preview)
    context = {
        "quick": of_kind(sections, Kind.QUICK),
        "sections": of_kind(sections, Kind.RULES, Kind.PHYSICAL),
        "about": of_kind(sections, Kind.ABOUT),
        "questions": shown(guide.questions.all(), preview),
        "others": Guide.objects.filter(published=True).exclude(pk=guide.pk)[:3],
        "shortcut": [f"guides/shortcuts/{guide.slug}.html", "guides/shortcuts/default.html"],
    }
    return render(request, "guides/guide.html", shared_context(guide, preview) | context)


def twists_page(request: HttpRequest, guide: Guide, *, preview: bool) -> HttpResponse:
    return render(request, "guides/twists.html", shared_context(guide, preview))


def rules_fragment(request: HttpRequest, guide: Guide) -> HttpResponse:
    """The rules alone, which a room shows in a dialog."""
    sections = shown(guide.sections.all(), preview=False)
    context = {
        "guide": guide,
        "sections": of_kind(sections, Kind.QUICK) + of_kind(sections, Kind.RULES),
        "questions": shown(guide.questions.all(), preview=False),
    }
    response = render(request, "guides/rules.html", context)
    response["X-Robots-Tag"] = "noindex"
    return response
