"""Deciding an entry of the queue. Each decision is one transaction, and only one can win."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from content.categories import editing, edition
from content.categories.models import Category, CategoryList
from content.categories.refusal import Refusal
from content.categories.turns import ROWS_A_TURN, batches, turn
from content.moderation import measures, submissions
from content.moderation.audit import Moderator
from content.moderation.models import Action, Entry, Suggestion

Kind, State, Verb = Entry.Kind, Entry.State, Action.Verb
VERBS = {
    State.APPROVED: Verb.APPROVE,
    State.REJECTED: Verb.REJECT,
    State.UPHELD: Verb.UPHOLD,
    State.DISMISSED: Verb.DISMISS,
}


def _claim(by: Moderator, entry: Entry, outcome: Entry.State) -> None:
    """Close the entry, if it still waits at `entry.revision`, the one that the moderator read."""
    if (entry.kind == Kind.REPORT) != (outcome in (State.UPHELD, State.DISMISSED)):
        raise Refusal(
            _("Lists and suggestions are approved or rejected. Reports are acted on or dismissed.")
        )
    if entry.kind == Kind.LIST and entry.category_list:
        with suppress(Refusal):  # Retired or deleted: it has left the queue, as is found below.
            entry.category_list = editing.locked(entry.category_list)
    unchanged = Entry.objects.filter(pk=entry.pk, state=State.WAITING, revision=entry.revision)
    if not unchanged.update(
        state=outcome, decided_by=by.user, decided_at=timezone.now(), reason=by.reason
    ):
        raise too_late(entry)
    by.log(VERBS[outcome], entry.evidence, entry.author_id, entry.pk)


def too_late(entry: Entry) -> Refusal:
    now = Entry.objects.filter(pk=entry.pk).first()
    if now is None or now.state == State.WITHDRAWN:
        return Refusal(_("It has been withdrawn."))
    if now.state == State.WAITING:
        return Refusal(_("Its author has changed it since you opened it. Read it again."))
    return Refusal(
        _("%(moderator)s has decided it already: %(outcome)s.")
        % {"moderator": now.decided_by or _("A moderator"), "outcome": now.get_state_display()}
    )


def approve(by: Moderator, entry: Entry) -> None:
    if entry.kind == Kind.SUGGESTION:
        approve_suggestion(by, entry, Category(**entry.suggestion.columns()), entry.category_list)
    else:
        approve_list(by, entry, {}, ())


@transaction.atomic
def approve_suggestion(
    by: Moderator, entry: Entry, category: Category, into: CategoryList | None
) -> None:
    """Publish the suggestion in these words, which the moderator may have edited."""
    _claim(by, entry, State.APPROVED)
    if into is None:
        raise Refusal(_("Its list has been deleted. Edit it to choose another."))
    category.author_id = entry.author_id
    editing.add_category(into, category)
    suggestion = entry.suggestion
    if category.columns() != suggestion.columns():
        Suggestion.objects.filter(pk=suggestion.pk).update(**category.columns())
        by.log(Verb.EDIT, f"{suggestion} ⇒ {category}", entry.author_id, category.pk)
    Entry.objects.filter(pk=entry.pk).update(category_list=into)


def approve_list(
    by: Moderator, entry: Entry, details: dict[str, str], left_out: Collection[int]
) -> None:
    """Publish the list with these changes to its details, and retire the categories left out.

    A long list's categories follow in turns. Any that are not reached stay unreviewed.
    """
    with turn(), transaction.atomic():
        _claim(by, entry, State.APPROVED)
        category_list = entry.category_list
        assert category_list is not None  # Deleting a list takes it out of the queue.
        CategoryList.objects.filter(pk=category_list.pk).update(
            state=CategoryList.State.PUBLIC, **details
        )
        edition.outdate()
        for field, value in details.items():
            if (before := getattr(category_list, field)) != value:
                by.log(Verb.EDIT, f"{before} ⇒ {value}", entry.author_id, category_list.pk)
        unreviewed = submissions.unreviewed(category_list).exclude(pk__in=left_out)
        accepted = list(unreviewed.values_list("pk", flat=True))
        _publish(entry, accepted[:ROWS_A_TURN])
    for keys in batches(accepted[ROWS_A_TURN:]):
        with turn():
            _publish(entry, keys)
    for key in list(category_list.categories.filter(pk__in=left_out).values_list("pk", flat=True)):
        with turn():
            measures.retire_category(by, key)


@transaction.atomic
def _publish(entry: Entry, keys: Sequence[int]) -> None:
    """Unless the owner has changed the list since: what the moderator read may be gone."""
    public = CategoryList.objects.filter(
        pk=entry.category_list_id or 0, state=CategoryList.State.PUBLIC
    )
    current = public.select_for_update().first()
    if current and not current.entries.filter(kind=Kind.LIST, pk__gt=entry.pk).exists():
        Category.objects.filter(pk__in=keys).update(reviewed=True)


@transaction.atomic
def reject(by: Moderator, entry: Entry) -> None:
    """A list in review goes back to being private. A public one stays, without the changes."""
    _claim(by, entry, State.REJECTED)
    if not by.reason:
        raise Refusal(_("Give a reason. The author will read it."))
    if entry.kind == Kind.LIST:
        in_review = CategoryList.objects.filter(entries=entry, state=CategoryList.State.REVIEW)
        in_review.update(state=CategoryList.State.PRIVATE)


@transaction.atomic
def dismiss(by: Moderator, entry: Entry) -> None:
    _claim(by, entry, State.DISMISSED)


@transaction.atomic
def hide(by: Moderator, entry: Entry) -> None:
    _claim(by, entry, State.UPHELD)
    if entry.category_key:
        measures.hide_category(by, entry.category_key)
    elif entry.phrase_key:
        measures.hide_phrase(by, entry.phrase_key)


@transaction.atomic
def hide_and_suspend(by: Moderator, entry: Entry) -> None:
    hide(by, entry)
    measures.suspend_author(by, entry.author_id)


@transaction.atomic
def reject_and_suspend(by: Moderator, entry: Entry) -> None:
    reject(by, entry)
    measures.suspend_author(by, entry.author_id)


def _reported_category(entry: Entry) -> Category:
    category = Category.objects.filter(pk=entry.category_key or 0).first()
    if category is None:
        raise Refusal(_("These words are in no list, so they can only be hidden."))
    return category


@transaction.atomic
def retire_category(by: Moderator, entry: Entry) -> None:
    _claim(by, entry, State.UPHELD)
    measures.retire_category(by, _reported_category(entry).pk)


@transaction.atomic
def hide_and_retire_list(by: Moderator, entry: Entry) -> None:
    _claim(by, entry, State.UPHELD)
    category = _reported_category(entry)
    measures.retire_list(by, category.category_list_id)  # The list first, as an edit locks them.
    measures.hide_category(by, category.pk)


DECISIONS: dict[str, Callable[[Moderator, Entry], None]] = {
    "approve": approve,
    "reject": reject,
    "reject-and-suspend": reject_and_suspend,
    "hide": hide,
    "hide-and-suspend": hide_and_suspend,
    "hide-and-retire-list": hide_and_retire_list,
    "retire-category": retire_category,
    "dismiss": dismiss,
}
