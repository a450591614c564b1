"""Keeps the queue and the log in step with lists and with people."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Q
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.utils import timezone

from content.categories.models import CategoryList
from content.categories.signals import list_deleted, review_needed
from content.moderation import submissions
from content.moderation.models import Action, Entry, Report, Suggestion
from cooprules.accounts import exports
from cooprules.accounts.models import Player
from cooprules.accounts.signals import player_erased, players_merged


@receiver(review_needed)
def queue_changes(category_list: CategoryList, **kwargs: Any) -> None:
    submissions.ask_for_review(category_list)


@receiver([pre_delete, list_deleted], sender=CategoryList)
def withdraw_deleted(instance: CategoryList, **kwargs: Any) -> None:
    submissions.leave_queue(instance)
    instance.entries.update(category_list=None)


@receiver(players_merged)
def move_records(guest: Player, account: Player, **kwargs: Any) -> None:
    Entry.objects.filter(author=guest).update(author=account)
    Action.objects.filter(author=guest).update(author=account)
    Report.objects.filter(reporter=guest).update(reporter=account)


@receiver(player_erased)
def erase_records(player: Player, **kwargs: Any) -> None:
    """Reasons given about a person may name or quote them, so those go too."""
    player.entries.exclude(kind=Entry.Kind.REPORT).delete()
    Report.objects.filter(Q(reporter=player) | Q(entry__author=player)).update(reason="")
    player.entries.filter(state=Entry.State.WAITING).update(
        state=Entry.State.WITHDRAWN, decided_at=timezone.now()
    )
    player.entries.update(evidence="", reason="")
    Action.objects.filter(author=player).update(words="", reason="")
    if player.user_id:
        Entry.objects.filter(decided_by=player.user_id).update(reason="")
        Action.objects.filter(moderator=player.user_id).update(reason="")


def submissions_of(player: Player) -> Iterable[dict[str, Any]]:
    entries = player.entries.exclude(kind=Entry.Kind.REPORT).select_related("suggestion")
    for entry in entries.order_by("pk"):
        suggestion: Suggestion | None = getattr(entry, "suggestion", None)
        yield {
            "kind": entry.kind,
            "sent": entry.evidence,
            "category": suggestion.columns() if suggestion else None,
            "state": entry.state,
            "reason": entry.reason,
            "created_at": entry.created_at,
        }


def reports_of(player: Player) -> Iterable[dict[str, Any]]:
    filed = Report.objects.filter(reporter=player).order_by("pk")
    return (
        {"about": about, "reason": reason}
        for about, reason in filed.values_list("entry__phrase_kind", "reason")
    )


exports.register("submissions", submissions_of)
exports.register("reports", reports_of)
