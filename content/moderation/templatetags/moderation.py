"""Moderation's parts of pages that belong to others."""

from typing import Any

from django import template
from django.db.models import Count, Min

from content.categories.models import CategoryList
from content.moderation import submissions
from content.moderation.models import Action, Entry

register = template.Library()


@register.simple_tag
def queue_summary() -> dict[str, Any]:
    waiting = Entry.objects.filter(state=Entry.State.WAITING)
    return waiting.aggregate(count=Count("pk"), oldest=Min("created_at"))


@register.inclusion_tag("moderation/list_status.html")
def list_status(category_list: CategoryList) -> dict[str, Any]:
    """Where an owner's list stands, and what they can do next."""
    retirements = Action.objects.filter(
        author=category_list.owner_id, verb=Action.Verb.RETIRE_LIST, target=category_list.pk
    )
    return {
        "list": category_list,
        "entry": category_list.entries.filter(kind=Entry.Kind.LIST).order_by("pk").last(),
        "unreviewed": submissions.unreviewed(category_list).count(),
        "retirement": retirements.filter(undone=False).last(),
    }
