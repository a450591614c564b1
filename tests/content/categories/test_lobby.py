import pytest

from content.categories import hauling
from content.categories.drawing import Filters, matching, record
from content.categories.lobby import overview
from content.categories.models import Category, CategoryList
from content.moderation import decisions, measures, submissions
from content.moderation.audit import Moderator
from content.moderation.models import Action
from tests.content.categories.making import WORDS, account, add_category, make_list, moderator
from tests.content.categories.test_drawing import ROOM, only

pytestmark = pytest.mark.django_db


@pytest.fixture
def large_site(monkeypatch):
    monkeypatch.setattr("content.categories.lobby.MANY", 100)


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({"tags": "food"}, "subjects that you have left out"),
        ({"audience": "adult"}, "adults only"),
        ({"kind": "action"}, "acting out"),
        ({"retired": True}, "too short or no longer available"),
    ],
)
def test_the_lobby_says_why_too_few_are_left(columns, cause):
    short = make_list("A", "B", **columns)
    add_category(short, "C")
    filters = only(short, exclude=("food",))
    problem = overview(ROOM, filters, None)["problem"]
    assert problem.startswith("1 category is left")
    assert cause in problem
    add_category(short, "D")
    assert overview(ROOM, filters, None)["problem"] is None


def test_the_lobby_counts_each_list_and_offers_its_tags():
    ada = account()
    own = make_list("A", "B", owner=ada, tags="pets;home")
    add_category(own, "C", audience="adult", tags="drink")
    shown = overview(ROOM, only(own, exclude=("pets",)), ada.pk)
    [entry] = [each for each in shown["lists"] if each["id"] == own.pk]
    assert (entry["count"], entry["private"]) == (2, True)
    assert (shown["tags"], shown["matching"]) == (["home", "pets"], 0)


def test_a_large_site_never_keeps_anybodys_own_counts(large_site):
    ada = account()
    own = make_list("Ours", owner=ada, tags="in-joke")
    overview(ROOM, Filters(), ada.pk)
    add_category(own, "Ours too")
    assert overview(ROOM, Filters(), ada.pk)["lists"][-1]["count"] == 2
    assert "in-joke" in overview(ROOM, only(own), ada.pk)["tags"]
    assert "in-joke" not in str([overview(ROOM, each, None) for each in (Filters(), only(own))])


CHANGES = {
    "added": lambda made: add_category(made, "C"),
    "imported": lambda made: hauling.add_categories(made, [Category(**WORDS)]),
    "removed": lambda made: made.categories.first().delete(),
    "removed together": lambda made: made.categories.all().delete(),
    "retired": lambda made: made.categories.update(retired=True),
    "made private": lambda made: CategoryList.objects.filter(pk=made.pk).update(state="private"),
    "list deleted": hauling.delete_list,
    "author erased": lambda made: made.categories.first().author.user.delete(),
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_a_large_site_counts_again_as_soon_as_anything_changes(
    large_site, django_capture_on_commit_callbacks, change
):
    made = make_list("A", "B")
    made.categories.update(author=account())
    before = overview(ROOM, Filters(), None)["matching"]
    with django_capture_on_commit_callbacks(execute=True):
        change(made)
    now = overview(ROOM, Filters(), None)["matching"]
    assert before != now == matching(Filters(), None).count()


def test_playing_does_not_make_a_large_site_count_again(
    large_site, django_capture_on_commit_callbacks, django_assert_max_num_queries
):
    overview(ROOM, Filters(), None)
    with django_capture_on_commit_callbacks(execute=True):
        record([(ROOM, Category.objects.first().pk, "chosen")])
    with django_assert_max_num_queries(7):
        overview(ROOM, Filters(), None)


@pytest.mark.parametrize("away", ["private", "retired"])
def test_a_large_site_counts_a_list_again_when_it_comes_back(
    large_site, django_capture_on_commit_callbacks, away
):
    made, by = make_list("A", "B", owner=account(), state="public"), Moderator(moderator(), "")
    before = overview(ROOM, Filters(), None)["matching"]
    with django_capture_on_commit_callbacks(execute=True):
        if away == "private":
            submissions.make_private(made)
        else:
            measures.retire_list(by, made.pk)
        Category.objects.filter(category_list=made).first().delete()
        if away == "private":
            submissions.submit(made)
            decisions.approve(by, made.entries.get())
        else:
            measures.undo(by, Action.objects.get())
    assert overview(ROOM, Filters(), None)["matching"] == before - 1
