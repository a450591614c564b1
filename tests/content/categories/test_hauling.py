"""Imports and deletions go in turns, and nobody sees one half done."""

from contextlib import contextmanager
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.models import F

from content.categories import editing, hauling
from content.categories.drawing import Filters, matching
from content.categories.models import Category, CategoryList, Haul
from content.categories.refusal import Refusal
from content.categories.turns import ROWS_A_TURN
from content.moderation.models import Entry
from cooprules.accounts.erasure import delete_account
from cooprules.accounts.models import Player
from tests.content.categories.making import account, browsing_as, make_list, moderator, text_of

pytestmark = pytest.mark.django_db
ROWS = 2 * ROWS_A_TURN + 1


class Crash(BaseException):
    """Nothing catches it, so nothing is tidied up."""


def walruses(count=ROWS, name="Walrus"):
    return [Category(subject=f"{name} {n}", low="Dull", high="Thrilling") for n in range(count)]


@pytest.fixture
def midway(monkeypatch):
    """Does something once, after the next haul's first turn."""

    def arrange(deed):
        pending = [deed]

        @contextmanager
        def turn():
            yield
            if pending:
                pending.pop()()

        monkeypatch.setattr(hauling, "turn", turn)

    return arrange


def crash():
    raise Crash


def leftovers():
    return (
        Category.stored.count() - Category.objects.count(),
        CategoryList.stored.count() - CategoryList.objects.count(),
        Haul.objects.count(),
    )


@pytest.mark.parametrize("owned", [False, True])
def test_a_crashed_import_shows_nowhere_and_can_be_run_again(midway, owned):
    ada = account()
    into = make_list("Seal", owner=ada if owned else None, state="public")
    midway(crash)
    with pytest.raises(Crash):
        hauling.add_categories(into, walruses())
    assert leftovers() == (ROWS_A_TURN, 0, 1)
    assert matching(Filters(lists=(into.pk,)), ada.pk).count() == 1
    assert not Entry.objects.exists()
    pages = f"/lists/public/{into.slug}/ /lists/public/{into.slug}/export/ /lists/mine/".split()
    for address in pages:
        shown = text_of(browsing_as(ada).get(address))
        assert "Walrus" not in shown
        assert "201" not in shown
    assert "Walrus" not in browsing_as(moderator()).get("/admin/categories/category/").text

    assert hauling.add_categories(into, walruses()) == ROWS
    assert (into.categories.count(), leftovers()) == (ROWS + 1, (0, 0, 0))


def test_a_new_list_appears_only_with_all_its_rows(midway):
    before = CategoryList.objects.count(), Category.objects.public().count()
    midway(crash)
    with pytest.raises(Crash):
        hauling.add_categories(CategoryList(slug="sea", name="Sea", state="public"), walruses())
    assert (CategoryList.objects.count(), Category.objects.public().count()) == before
    hauling.add_categories(CategoryList(slug="sea", name="Sea", state="public"), walruses())
    assert CategoryList.objects.get(slug="sea").categories.public().count() == ROWS

    Haul.objects.update(began_at=F("began_at") - timedelta(days=1))
    call_command("prune", stdout=StringIO())
    assert (Category.stored.count(), leftovers()) == (before[1] + ROWS, (0, 0, 0))


def test_an_import_past_the_limit_leaves_nothing(monkeypatch):
    monkeypatch.setattr(editing, "MAX_OWN_CATEGORIES", ROWS)
    own = make_list("Seal", owner=account())
    with pytest.raises(Refusal, match="A list can hold"):
        hauling.add_categories(own, walruses())
    assert (own.categories.count(), leftovers()) == (1, (0, 0, 0))


def test_a_second_import_takes_over_from_the_first(midway):
    into = make_list()
    midway(lambda: hauling.add_categories(into, walruses(3)))
    with pytest.raises(Refusal, match="newer import"):
        hauling.add_categories(into, walruses())
    assert (into.categories.count(), leftovers()) == (3, (0, 0, 0))


def test_of_two_imports_that_make_one_list_the_later_to_finish_is_refused(midway):
    midway(lambda: hauling.add_categories(CategoryList(slug="sea", name="Sea"), walruses(3)))
    with pytest.raises(Refusal, match="just made that list"):
        hauling.add_categories(CategoryList(slug="sea", name="Sea"), walruses())
    assert (CategoryList.objects.get(slug="sea").categories.count(), leftovers()) == (3, (0, 0, 0))


def test_pruning_spares_an_import_that_is_running(midway):
    into = make_list()
    midway(lambda: call_command("prune", stdout=StringIO()))
    hauling.add_categories(into, walruses())
    assert into.categories.count() == ROWS


def test_words_typed_during_an_import_are_kept_once(midway):
    into, [typed] = make_list(), walruses(1)
    typed.tags = "typed"
    midway(lambda: editing.add_category(into, typed))
    hauling.add_categories(into, walruses())
    assert into.categories.count() == ROWS
    assert into.categories.get(subject="Walrus 0").tags == "typed"


def test_a_list_deleted_during_an_import_stays_deleted(midway):
    into = make_list("Seal")
    midway(lambda: hauling.delete_list(into))
    with pytest.raises(Refusal, match="deleted"):
        hauling.add_categories(into, walruses())
    assert not Category.stored.filter(category_list=into.pk).exists()
    assert leftovers() == (0, 0, 0)


def test_a_list_has_gone_for_everyone_before_its_rows_have(django_capture_on_commit_callbacks):
    ada = account()
    own = make_list("Walrus", owner=ada, state="public")
    with django_capture_on_commit_callbacks() as afterwards:
        hauling.delete_list(own)
    assert Category.stored.filter(category_list=own.pk).exists()
    assert not matching(Filters(lists=(own.pk,)), ada.pk).exists()
    assert not ada.lists.exists()
    mod = browsing_as(moderator())
    assert "Walrus" not in mod.get("/admin/categories/category/").text
    assert mod.get(f"/admin/categories/categorylist/{own.pk}/import/").status_code == 404
    for step in afterwards:
        step()
    assert not Category.stored.filter(category_list=own.pk).exists()
    assert leftovers() == (0, 0, 0)


def test_no_transaction_carries_more_than_one_turn_of_rows(
    transactional_db, admin_client, monkeypatch
):
    into, written, commit = make_list(), [0], connection.commit
    monkeypatch.setattr(connection, "commit", lambda: (commit(), written.append(0)))

    def count(run, sql, params, many, context):
        result = run(sql, params, many, context)
        if sql.replace('"', "").startswith(
            ("INSERT INTO categories_category ", "DELETE FROM categories_category ")
        ):
            written[-1] += context["cursor"].rowcount
        return result

    address = f"/admin/categories/categorylist/{into.pk}/"
    pasted = "\n".join(f"Walrus {n}\tDull\tThrilling" for n in range(ROWS))
    previewed = admin_client.post(f"{address}import/", {"pasted": pasted}).context["previewed"]
    with connection.execute_wrapper(count):
        admin_client.post(f"{address}import/", {"previewed": previewed})
        admin_client.post(f"{address}delete/", {"post": "yes"})
    assert (sum(written), max(written)) == (2 * ROWS, ROWS_A_TURN)


def test_an_account_s_lists_go_in_turns_before_its_erasure(transactional_db, midway):
    ada, players = account(), []
    own = make_list("Walrus", owner=ada)
    midway(lambda: players.append(Player.objects.filter(pk=ada.pk).count()))
    delete_account(ada.user)
    assert players == [1]
    assert not Category.stored.filter(category_list=own.pk).exists()
    assert leftovers() == (0, 0, 0)
