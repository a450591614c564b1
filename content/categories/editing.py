"""Changes to lists. Whatever an owner writes is unreviewed until a moderator approves it."""

import secrets
from collections.abc import Iterable
from operator import attrgetter

from django.db import connection, transaction
from django.utils.translation import gettext as _

from content.categories.models import Category, CategoryList
from content.categories.refusal import Refusal
from content.categories.signals import review_needed
from cooprules.accounts.models import Player

MAX_OWN_LISTS = 50
MAX_OWN_CATEGORIES = 5000
ROWS_AN_INSERT = 500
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


def add_categories(category_list: CategoryList, categories: Iterable[Category]) -> list[Category]:
    """Add those that the list lacks, in one bulk insert. In the site's lists they are public."""
    # Indexed before the transaction: on SQLite, every room's moves wait while one is open.
    return _add_indexed(category_list, [category.index_words() for category in categories])


@transaction.atomic
def _add_indexed(category_list: CategoryList, categories: list[Category]) -> list[Category]:
    current = locked(category_list)
    held = set(current.categories.values_list("fingerprint", flat=True))
    new = []
    for category in categories:
        if category.fingerprint not in held:
            held.add(category.fingerprint)
            category.category_list = current
            category.author_id = current.owner_id or category.author_id
            category.reviewed = current.owner_id is None
            new.append(category)
    if current.owner_id and len(held) > MAX_OWN_CATEGORIES:
        raise Refusal(
            _("A list can hold %(most)d categories. Start another.") % {"most": MAX_OWN_CATEGORIES}
        )
    if new:
        _insert(new)
        _send_back(current)
    return new


def _insert(categories: list[Category]) -> None:
    """`bulk_create` would hold SQLite's one lock several times as long, preparing each value."""
    fields = [field for field in Category._meta.concrete_fields if not field.primary_key]
    values = attrgetter(*(field.attname for field in fields))
    columns = ", ".join(connection.ops.quote_name(str(field.column)) for field in fields)
    row = f"({', '.join(['%s'] * len(fields))})"
    with connection.cursor() as cursor:
        for start in range(0, len(categories), ROWS_AN_INSERT):
            batch = categories[start : start + ROWS_AN_INSERT]
            cursor.execute(
                f"INSERT INTO {Category._meta.db_table} ({columns})"
                f" VALUES {', '.join([row] * len(batch))} RETURNING id",
                [value for category in batch for value in values(category)],
            )
            for category, (pk,) in zip(batch, sorted(cursor.fetchall()), strict=True):
                category.pk, category._state.adding = pk, False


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
