"""Changes to lists. Whatever an owner writes is unreviewed until a moderator approves it."""

import secrets

from django.db import transaction
from django.utils.translation import gettext as _

from content.categories.models import Category, CategoryList
from content.categories.refusal import Refusal
from content.categories.signals import review_needed
from cooprules.accounts.models import Player

MAX_OWN_LISTS = 50
MAX_OWN_CATEGORIES = 5000
DETAILS = ("name", "description", "language")
State = CategoryList.State


def locked(category_list: CategoryList) -> CategoryList:
    """The list as it is now. Edits and decisions take this lock first, and so take turns."""
    current = CategoryList.objects.select_for_update().filter(pk=category_list.pk).first()
    if current is None:
        raise Refusal(_("This list has been deleted."))
    if current.state == State.RETIRED:
        raise Refusal(_("A moderator has retired this list, so it cannot be changed."))
    return current


def _send_back(category_list: CategoryList) -> None:
    if category_list.owner_id and category_list.state != State.PRIVATE:
        review_needed.send(CategoryList, category_list=category_list)


def create_own_list(draft: CategoryList, owner: Player) -> None:
    if owner.lists.count() >= MAX_OWN_LISTS:
        raise Refusal(_("You can keep %(most)d lists. Delete one first.") % {"most": MAX_OWN_LISTS})
    # Not made from the name: a moderator may change that, and the address would keep it.
    draft.slug = secrets.token_hex(6)
    draft.owner = owner
    draft.save()


@transaction.atomic
def change_details(edited: CategoryList) -> None:
    """Strangers see a list's name wherever it is offered, so a new one takes it out of view."""
    current = locked(edited)
    if all(getattr(current, field) == getattr(edited, field) for field in DETAILS):
        return
    edited.state = State.REVIEW if current.state == State.PUBLIC else current.state
    edited.save(update_fields=[*DETAILS, "state"])
    _send_back(edited)


def place(category: Category, into: CategoryList) -> None:
    """In the site's lists a new category is public. In an owner's it is theirs, and unreviewed."""
    category.category_list_id = into.pk
    category.author_id = into.owner_id or category.author_id
    category.reviewed = into.owner_id is None


def grown(category_list: CategoryList) -> None:
    """Ends a transaction that added categories to a locked list."""
    if category_list.owner_id and category_list.categories.count() > MAX_OWN_CATEGORIES:
        raise Refusal(
            _("A list can hold %(most)d categories. Start another.") % {"most": MAX_OWN_CATEGORIES}
        )
    _send_back(category_list)


@transaction.atomic
def add_category(category_list: CategoryList, category: Category) -> None:
    current = locked(category_list)
    refuse_twin(category, current)
    place(category, current)
    category.save()
    grown(current)


@transaction.atomic
def change_category(edited: Category) -> None:
    """Save an owner's edit. The rest of a public list stays public while this one waits."""
    category_list = locked(edited.category_list)
    current = category_list.categories.in_use().filter(pk=edited.pk).first()
    if current is None:
        raise Refusal(_("This category has been withdrawn, so it cannot be changed."))
    if current.columns() == edited.columns():
        return
    refuse_twin(edited, category_list)
    edited.reviewed = False
    edited.save(update_fields=[*Category.WRITTEN, "reviewed"])
    _send_back(category_list)


def refuse_twin(category: Category, category_list: CategoryList) -> None:
    twins = category_list.categories.filter(fingerprint=category.index_words().fingerprint)
    if twins.exclude(pk=category.pk).exists():
        raise Refusal(_("The list already has this category."))
