"""What authors put in the queue, and take out again."""

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from content.categories import editing
from content.categories.models import Category, CategoryList
from content.categories.refusal import Refusal
from content.moderation.models import Entry, Suggestion
from cooprules.accounts.models import Player

MOST_WAITING_SUGGESTIONS = 30
State = CategoryList.State


def waiting_entry(category_list: CategoryList) -> QuerySet[Entry]:
    return category_list.entries.filter(kind=Entry.Kind.LIST, state=Entry.State.WAITING)


def unreviewed(category_list: CategoryList) -> QuerySet[Category]:
    return category_list.categories.in_use().filter(reviewed=False).order_by("pk")


def ask_for_review(category_list: CategoryList) -> None:
    """Queue a locked list. If it is waiting already, what a moderator has read is out of date."""
    name = category_list.name
    if not waiting_entry(category_list).update(revision=F("revision") + 1, evidence=name):
        category_list.entries.create(
            kind=Entry.Kind.LIST, author_id=category_list.owner_id, evidence=name
        )


def leave_queue(category_list: CategoryList) -> None:
    waiting_entry(category_list).update(state=Entry.State.WITHDRAWN, decided_at=timezone.now())


@transaction.atomic
def submit(category_list: CategoryList) -> None:
    current = editing.locked(category_list)
    if waiting_entry(current).exists():
        return
    if not current.categories.in_use().exists():
        raise Refusal(_("Add some categories before you submit the list."))
    if current.state != State.PUBLIC:
        current.state = State.REVIEW
        current.save(update_fields=["state"])
    elif not unreviewed(current).exists():
        raise Refusal(_("Everything in this list is public already."))
    ask_for_review(current)


@transaction.atomic
def make_private(category_list: CategoryList) -> None:
    current = editing.locked(category_list)
    current.state = State.PRIVATE
    current.save(update_fields=["state"])
    leave_queue(current)


@transaction.atomic
def suggest(suggestion: Suggestion, into: CategoryList, author: Player) -> None:
    words = Category(**suggestion.columns()).index_words()
    if into.categories.public().filter(fingerprint=words.fingerprint).exists():
        raise Refusal(_("The list already has this category."))
    waiting = Suggestion.objects.filter(entry__author=author, entry__state=Entry.State.WAITING)
    if any(str(each) == str(suggestion) for each in waiting):
        raise Refusal(_("You have suggested this already, and it is waiting for a moderator."))
    if len(waiting) >= MOST_WAITING_SUGGESTIONS:
        raise Refusal(
            _("You have %(count)d suggestions waiting. To send many at once, submit a list.")
            % {"count": len(waiting)}
        )
    suggestion.entry = Entry.objects.create(
        kind=Entry.Kind.SUGGESTION, author=author, category_list=into, evidence=str(suggestion)
    )
    suggestion.save()
