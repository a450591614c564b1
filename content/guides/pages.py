"""A guide's pages, for readers and for an editor's preview alike."""

from math import inf
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from content.guides import difficulty
from content.guides.models import AnyPart, Guide, Part, Section, Twist

Kind = Section.Kind


def shown(parts: QuerySet[AnyPart], preview: bool, unsaved: Part | None = None) -> list[AnyPart]:
    if isinstance(unsaved, parts.model):
        with_it = [*parts.exclude(pk=unsaved.pk), unsaved]
        return sorted(with_it, key=lambda part: (part.position, part.pk or inf))
    return list(parts if preview else parts.filter(published=True))


def of_kind(sections: list[Section], *kinds: str) -> list[Section]:
    return [section for section in sections if section.kind in kinds]


def shared_context(guide: Guide, preview: bool, unsaved: Part | None) -> dict[str, Any]:
    twists = shown(guide.twists.all(), preview, unsaved)
    return {
        "guide": guide,
        "preview": preview,
        "twists": twists,
        "rule_sets": difficulty.rule_sets(guide, twists),
        "player_counts": difficulty.player_counts(guide),
    }


def guide_page(
    request: HttpRequest, guide: Guide, *, preview: bool, unsaved: Part | None = None
) -> HttpResponse:
    sections = shown(guide.sections.all(), preview, unsaved)
    context = {
        "quick": of_kind(sections, Kind.QUICK),
        "sections": of_kind(sections, Kind.RULES, Kind.PHYSICAL),
        "about": of_kind(sections, Kind.ABOUT),
        "questions": shown(guide.questions.all(), preview, unsaved),
        "others": Guide.objects.filter(published=True).exclude(pk=guide.pk)[:3],
        "shortcut": [f"guides/shortcuts/{guide.slug}.html", "guides/shortcuts/default.html"],
    }
    return render(request, "guides/guide.html", shared_context(guide, preview, unsaved) | context)


def twists_page(
    request: HttpRequest, guide: Guide, *, preview: bool, unsaved: Part | None = None
) -> HttpResponse:
    return render(request, "guides/twists.html", shared_context(guide, preview, unsaved))


def unsaved_page(request: HttpRequest, text: Guide | Part) -> HttpResponse:
    """The page that a text would stand on if it were saved."""
    if isinstance(text, Guide):
        text.pk = text.pk or 0  # A new guide needs some key, to be asked for its parts.
        return guide_page(request, text, preview=True)
    page = twists_page if isinstance(text, Twist) else guide_page
    return page(request, text.guide, preview=True, unsaved=text)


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
