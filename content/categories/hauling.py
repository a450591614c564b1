"""Importing and deleting thousands of categories: in short turns, yet seen all at once or never.

An import's rows point to a `Haul`, and no query finds them until one small transaction removes it.
A deletion hides the list first. Whatever a crash leaves is unseen, and a later haul clears it.
"""

import secrets
from collections.abc import Callable, Iterable, Sequence
from datetime import timedelta
from functools import partial
from operator import attrgetter
from typing import Any

from django.db import connection, transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from content.categories import editing, edition
from content.categories.models import UNSEEN, Category, CategoryList, Haul
from content.categories.refusal import Refusal
from content.categories.signals import list_deleted
from content.categories.turns import batches, turn

CRASHED_AFTER = timedelta(hours=1)
FIELDS = [field for field in Category._meta.concrete_fields if not field.primary_key]


def add_categories(
    into: CategoryList,
    categories: Iterable[Category],
    record: Callable[[int], object] = lambda added: None,
) -> int:
    """Add those that the list lacks, and say how many. An unsaved list appears along with them.

    `record` runs in the transaction that shows them.
    """
    indexed = [category.index_words() for category in categories]
    haul = _begin(into)
    try:
        clear_leftovers(haul.category_list_id)
        added = sum(_insert(haul, batch) for batch in batches(indexed))
        with transaction.atomic():
            _finish(haul, into, added)
            if added:
                record(added)
    except Exception:
        Haul.objects.filter(pk=haul.pk).update(abandoned=True)
        clear_leftovers(haul.category_list_id)
        raise
    return added


@transaction.atomic
def _begin(into: CategoryList) -> Haul:
    if into.pk is None:
        stand_in = CategoryList.objects.create(slug=secrets.token_hex(), state=UNSEEN)
        return stand_in.hauls.create()
    current = editing.locked(into)
    # An earlier import may have crashed or may be running, and its rows would be in the way.
    current.hauls.update(abandoned=True)
    return current.hauls.create()


def _go_on(haul: Haul) -> CategoryList:
    """Lock the list, and give it as it is now, unless the import has been overtaken."""
    current = haul.category_list
    if current.state != UNSEEN:
        current = editing.locked(current)
    if not Haul.objects.select_for_update().filter(pk=haul.pk, abandoned=False).exists():
        raise Refusal(_("A newer import into this list has taken the place of this one."))
    return current


def _insert(haul: Haul, categories: Sequence[Category]) -> int:
    """`bulk_create` would hold the lock several times as long, preparing each value."""
    read = attrgetter(*(field.attname for field in FIELDS))
    values: list[Any] = []
    for category in categories:
        editing.place(category, haul.category_list)
        category.haul_key = haul.pk
        values += read(category)
    columns = ", ".join(connection.ops.quote_name(str(field.column)) for field in FIELDS)
    rows = ", ".join([f"({', '.join(['%s'] * len(FIELDS))})"] * len(categories))
    with turn(), transaction.atomic(), connection.cursor() as cursor:
        _go_on(haul)
        cursor.execute(
            f"INSERT INTO {Category._meta.db_table} ({columns}) VALUES {rows}"
            " ON CONFLICT DO NOTHING",
            values,
        )
        return int(cursor.rowcount)


def _finish(haul: Haul, into: CategoryList, added: int) -> None:
    current = _go_on(haul)
    Haul.objects.filter(pk=haul.pk).delete()
    if into.pk is None:
        if CategoryList.objects.filter(slug=into.slug).exists():
            raise Refusal(_("Someone else has just made that list. Import the file again."))
        into.pk = current.pk
        into.save()
    elif added:
        editing.grown(current)
        if current.state == CategoryList.State.PUBLIC:
            edition.outdate()


@transaction.atomic
def delete_list(category_list: CategoryList) -> None:
    """It is gone for everyone at the commit, and its rows follow."""
    found = CategoryList.objects.filter(pk=category_list.pk)
    if found.update(state=UNSEEN, slug=secrets.token_hex(), name="", description="", owner=None):
        list_deleted.send(CategoryList, instance=category_list)
        category_list.hauls.create()
        category_list.hauls.update(abandoned=True)
        transaction.on_commit(partial(clear_leftovers, category_list.pk))


def clear_leftovers(list_key: int | None = None) -> None:
    """Remove the rows of this list's abandoned hauls, and of any haul that crashed."""
    crashed = Q(began_at__lt=timezone.now() - CRASHED_AFTER)
    for haul in Haul.objects.filter(crashed | Q(category_list=list_key or 0, abandoned=True)):
        if not Haul.objects.filter(pk=haul.pk).update(abandoned=True):
            continue  # It has finished, or been cleared, meanwhile.
        unseen = CategoryList.stored.filter(pk=haul.category_list_id, state=UNSEEN)
        rows = Category.stored.filter(category_list=haul.category_list_id)
        if not unseen.exists():
            rows = rows.filter(haul_key=haul.pk)
        for keys in batches(list(rows.values_list("pk", flat=True))):
            with turn():
                Category.stored.filter(pk__in=keys).delete()
        unseen.delete()
        haul.delete()
