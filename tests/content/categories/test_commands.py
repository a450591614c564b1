import csv
import io

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given, settings
from hypothesis import strategies as st

from content.categories.forms import CategoryForm
from content.categories.hauling import add_categories
from content.categories.models import Category, CategoryList
from tests.content.categories.making import account, add_category, make_list

pytestmark = pytest.mark.django_db


@pytest.fixture
def run_import(tmp_path):
    def run(text, slug="ours"):
        (tmp_path / "list.csv").write_bytes(text.encode())
        out = io.StringIO()
        call_command("import_categories", tmp_path / "list.csv", list=slug, stdout=out, stderr=out)
        return out.getvalue()

    return run


def export(slug):
    out = io.StringIO()
    call_command("export_categories", list=slug, stdout=out)
    return out.getvalue()


def test_an_import_makes_a_public_list_and_a_second_adds_only_what_is_new(run_import):
    assert "2 added, 1 skipped" in run_import("subject,low,high\nA,x,y\nB,x,y\n a ,X,Y")
    assert "0 added, 2 skipped" in run_import("subject,low,high\nA,x,y\nB,x,y")
    assert "1 added" in run_import("high,low,subject,tags\ny,x,C,Pets")
    assert Category.objects.public().filter(category_list__slug="ours").count() == 3
    assert export("ours").splitlines() == [
        "subject,low,high,kind,audience,tags",
        "A,x,y,spoken,all-ages,",
        "B,x,y,spoken,all-ages,",
        "C,x,y,spoken,all-ages,pets",
    ]


@pytest.mark.parametrize(
    ("text", "slug", "cause"),
    [
        ("subject,low,high\nA,x,y\nB,,y", "ours", "Row 3: low"),
        ("subject,low,high,audience\nA,x,y,\nA,x,y,adult", "ours", "repeats row 2 with another"),
        ("A,x,y", "ours", "No header"),
        ("subject,low,high\nA,x,y", "no spaces", "slug"),
    ],
)
def test_a_refused_import_names_the_cause_and_changes_nothing(run_import, text, slug, cause):
    before = CategoryList.objects.count(), Category.objects.count()
    with pytest.raises(CommandError, match=cause):
        run_import(text, slug)
    assert (CategoryList.objects.count(), Category.objects.count()) == before


def test_an_import_never_publishes_a_player_s_list_or_revives_what_was_retired(run_import):
    with pytest.raises(CommandError, match="a player's own"):
        run_import("subject,low,high\nA,x,y", make_list(owner=account()).slug)
    with pytest.raises(CommandError, match="retired"):
        run_import("subject,low,high\nA,x,y", make_list(state="retired").slug)
    public = make_list("A", retired=True)
    assert "withdrawn" in run_import("subject,low,high\nA,Dull,Thrilling", public.slug)
    assert not public.categories.public().exists()


def test_a_missing_file_or_list_is_named(tmp_path):
    with pytest.raises(CommandError, match="Cannot read"):
        call_command("import_categories", tmp_path / "gone.csv", list="ours")
    with pytest.raises(CommandError, match="no list with the slug 'ours'"):
        export("ours")


def test_rows_go_in_by_bulk_insert(run_import, django_assert_max_num_queries):
    with django_assert_max_num_queries(50):
        run_import("subject,low,high\n" + "".join(f"Subject {n},x,y\n" for n in range(1000)))
    assert Category.objects.filter(category_list__slug="ours").count() == 1000


def test_an_export_of_a_public_list_holds_only_what_is_public():
    public = make_list("Waiting", owner=account(), state="public")
    public.categories.update(reviewed=False)
    add_category(public, "Hidden", hidden=True)
    add_category(public, "Fine")
    assert [line.split(",")[0] for line in export(public.slug).splitlines()] == ["subject", "Fine"]


AWKWARD = st.text("=+-@'\",;|\t\n aé\u0301\u200bİß＝", min_size=1, max_size=8)
CELL = (
    AWKWARD
    | st.text(min_size=1, max_size=12)
    | st.sampled_from(["sep=;", "subject", "low", "high"])
)
TYPED = st.fixed_dictionaries(
    {
        **dict.fromkeys(("subject", "low", "high", "tags"), CELL),
        "kind": st.sampled_from(Category.Kind.values),
        "audience": st.sampled_from(Category.Audience.values),
    }
)


@settings(max_examples=80)
@given(st.lists(TYPED, max_size=8))
def test_export_then_import_gives_the_same_list_and_no_cell_is_a_formula(run_import, typed):
    original = make_list("One to start with")
    forms = [CategoryForm(each) for each in typed]
    add_categories(original, [form.instance for form in forms if form.is_valid()])
    exported = export(original.slug)
    cells = [cell for row in csv.reader(io.StringIO(exported)) for cell in row]
    assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))]
    run_import(exported, f"{original.slug}-copy")
    copy = CategoryList.objects.get(slug=f"{original.slug}-copy")
    assert [each.columns() for each in copy.categories.order_by("pk")] == [
        each.columns() for each in original.categories.order_by("pk")
    ]
