import pytest

from content.categories.drawing import Filters, draw, forget_rooms, matching, record
from content.categories.lobby import overview
from content.categories.models import Category, CategoryList
from tests.content.categories.making import account, add_category, make_list

pytestmark = pytest.mark.django_db
ROOM = 7


def only(*lists, **filters):
    return Filters(lists=tuple(each.pk for each in lists), **filters)


def offer(filters, player=None, room=ROOM, count=2):
    drawn = draw(room, filters, player and player.pk, count)
    record([(room, each.id, "offered") for each in drawn])
    return [each.subject for each in drawn]


def test_nothing_repeats_until_the_lists_are_used_up_and_then_the_longest_unseen_come_first():
    filters = only(make_list(*(f"Subject {n}" for n in range(60))))
    first_pass = [set(offer(filters)) for _ in range(30)]
    assert len(set().union(*first_pass)) == 60
    assert [set(offer(filters)) for _ in range(30)] == first_pass


def test_the_last_new_category_is_offered_beside_the_longest_unseen():
    filters = only(make_list("A", "B", "C"))
    [oldest], [newer] = offer(filters, count=1), offer(filters, count=1)
    assert offer(filters) == [*({"A", "B", "C"} - {oldest, newer}), oldest]


def test_the_same_words_in_two_lists_are_one_category():
    filters = only(make_list("A", "B", "C", "D"), make_list("a", "b", "c", "d"))
    assert overview(ROOM, filters, None)["matching"] == 4
    assert sorted(each.upper() for each in offer(filters) + offer(filters)) == list("ABCD")


def test_rooms_remember_separately_and_can_be_forgotten():
    filters = only(make_list("A", "B", "C"))
    offer(filters)
    assert [overview(room, filters, None)["fresh"] for room in (ROOM, ROOM + 1)] == [1, 3]
    forget_rooms([ROOM])
    assert overview(ROOM, filters, None)["fresh"] == 3


def test_any_category_can_come_first():
    filters = only(make_list(*"ABCDE"))
    assert {draw(ROOM, filters, None, 1)[0].subject for _ in range(150)} == set("ABCDE")


def test_an_avoided_category_is_not_drawn_even_when_nothing_else_is_left():
    pair = make_list("A", "B")
    offer(only(pair))
    avoid = [pair.categories.get(subject="A").pk]
    assert [each.subject for each in draw(ROOM, only(pair), None, 2, avoid)] == ["B"]


def test_by_default_only_approved_all_ages_spoken_categories_are_drawn():
    CategoryList.objects.all().delete()
    ada = account()
    public = make_list("Fine")
    add_category(public, "Adult", audience="adult")
    add_category(public, "Action", kind="action")
    add_category(public, "Retired", retired=True)
    add_category(public, "Hidden", hidden=True)
    make_list("Unreviewed", owner=ada, state="public").categories.update(reviewed=False)
    for state in ("private", "review", "retired"):
        make_list(state, owner=ada, state=state).categories.update(reviewed=True)
    assert offer(Filters(), ada, count=20) == ["Fine"]
    assert set(offer(Filters(adult=True), count=20)) == {"Fine", "Adult"}
    assert set(offer(Filters(action=True), count=20)) == {"Fine", "Action"}


def test_an_excluded_tag_is_matched_whole():
    tagged = make_list()
    for tags in ("food", "seafood", "home;food", "food;home", "100%", ""):
        add_category(tagged, f"About {tags}", tags=tags)
    left = matching(only(tagged, exclude=("Food", "%")), None)
    assert {each.tags for each in left} == {"seafood", "100%", ""}


def test_a_private_list_serves_its_owner_alone():
    ada, bo = account("ada"), account("bo")
    private = make_list("A", "B", owner=ada, name="Ours")
    assert sorted(offer(only(private), ada)) == ["A", "B"]
    assert draw(ROOM, only(private), ada.pk, 1)[0].author_id == ada.pk
    assert offer(only(private), bo) == offer(only(private), None) == []
    assert "Ours" in str(overview(ROOM, Filters(), ada.pk))
    assert "Ours" not in str(overview(ROOM, only(private), bo.pk))
    CategoryList.objects.filter(pk=private.pk).update(state="retired")
    assert offer(only(private), ada) == []


def test_events_are_counted_in_three_queries_and_a_deleted_category_is_passed_over(
    django_assert_num_queries,
):
    a, b, gone = (each.pk for each in make_list("A", "B", "C").categories.order_by("pk"))
    Category.objects.filter(pk=gone).delete()
    events = [(1, a, "offered"), (2, a, "offered"), (2, a, "offered"), (1, a, "chosen")]
    with django_assert_num_queries(3):
        record([*events, (1, a, "won"), (1, b, "redrawn"), (1, gone, "offered")])
    counts = Category.objects.filter(pk__in=[a, b]).order_by("pk")
    assert list(counts.values_list("offered", "chosen", "redrawn", "won")) == [
        (3, 1, 0, 1),
        (0, 0, 1, 0),
    ]
