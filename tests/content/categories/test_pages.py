import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from content.categories import editing
from content.categories.models import Category, CategoryList
from tests.content.categories.making import (
    WORDS,
    account,
    add_category,
    browsing_as,
    make_list,
    text_of,
)

pytestmark = pytest.mark.django_db


@pytest.fixture
def ada():
    return account()


def test_an_owner_makes_fills_edits_and_deletes_a_list(ada):
    client = browsing_as(ada)
    address = client.post("/lists/mine/", {"name": " Our  list ", "language": "en"}).url
    client.post(address, {**WORDS, "tags": "Hats, Sea"})
    category = Category.objects.get(category_list__owner=ada)
    assert (category.tags, category.author, category.reviewed) == ("hats;sea", ada, False)
    assert "already has this category" in text_of(client.post(address, WORDS))
    client.post(f"{address}{category.pk}/", {**WORDS, "high": "Regal"})
    assert "Our list" in text_of(client.get("/lists/mine/"))
    assert "Walrus hats,Drab,Regal" in client.get(f"{address}export/").text
    client.post(f"{address}{category.pk}/", {"remove": ""})
    assert "0 categories" in text_of(client.get(address))
    client.post(f"{address}delete/")
    assert not ada.lists.exists()


@pytest.mark.parametrize(
    "page", ["", "details/", "delete/", "import/", "export/", "submit/", "private/", "{}/"]
)
def test_nobody_else_can_read_or_change_a_list(ada, client, page):
    own = make_list("Secret", owner=ada)
    address = f"/lists/mine/{own.slug}/{page.format(own.categories.get().pk)}"
    assert client.post(address, WORDS).url.startswith("/accounts/login/")
    assert browsing_as(account("bo")).post(address, WORDS).status_code == 404


@pytest.mark.parametrize("state", ["private", "review", "retired"])
def test_a_list_that_is_not_public_shows_nowhere(ada, client, state):
    own = make_list("Walrus secrets", owner=ada, state=state, name="Walrus club")
    own.categories.update(reviewed=True)
    for address in (
        "/lists/",
        "/lists/?q=walrus",
        "/games/ito/draw/",
        f"/games/ito/draw/?list={own.slug}",
    ):
        assert "Walrus" not in client.get(address).text
    for page in ("", "export/"):
        assert client.get(f"/lists/public/{own.slug}/{page}").status_code == 404


def test_search_finds_lists_and_categories_in_any_case_and_adult_ones_only_on_request(client):
    public = make_list("Éclairs for a walrus", name="Walrus ÉCLAIRS")
    add_category(public, "Éclairs after dark, walrus", audience="adult")
    found = text_of(client.get("/lists/", {"q": "WALRUS éclairs"}))
    assert "Éclairs for a walrus" in found
    assert "after dark" not in found
    assert "after dark" in text_of(client.get("/lists/", {"q": "walrus", "adult": 1}))
    assert "1 adult category is not shown" in text_of(client.get(public.get_absolute_url()))
    assert "Nothing matches" in text_of(client.get("/lists/", {"q": "walrus %"}))


@pytest.mark.parametrize("address", ["/lists/", "/lists/public/everyday-life/", "/games/ito/draw/"])
@pytest.mark.parametrize("value", ["a\0b", "9" * 40, "x " * 3000, "-1"], ids=range(4))
def test_odd_addresses_get_a_page(client, address, value):
    assert client.get(address, dict.fromkeys(("q", "page", "list"), value)).status_code == 200


@pytest.mark.parametrize(
    "change", [{"subject": "a\0b"}, {"low": "\u200b"}, {"high": "x" * 101}, {"kind": "sung"}]
)
def test_a_bad_category_is_refused_and_what_was_typed_is_kept(ada, change):
    own = make_list(owner=ada)
    page = browsing_as(ada).post(f"/lists/mine/{own.slug}/", {**WORDS, "tags": "kept", **change})
    assert "There is a problem" in page.text
    assert 'value="kept"' in page.text
    assert not own.categories.exists()


def test_the_preview_sorts_rows_by_number_and_faults_stop_the_import(ada):
    own = make_list("Held", owner=ada)
    pasted = (
        "subject\tlow\thigh\tby\nFresh\ta\tb\nHeld\tDull\tThrilling\n\nBroken\t\tb\nFresh\ta\tb"
    )
    page = browsing_as(ada).post(f"/lists/mine/{own.slug}/import/", {"pasted": pasted})
    plan = page.context["plan"]
    numbers = [[line.number for line in lines] for lines in (plan.new, plan.duplicate, plan.faulty)]
    assert numbers == [[2], [3, 6], [5]]
    assert "will not be imported: by" in text_of(page)
    assert 'name="previewed"' not in page.text
    assert own.categories.count() == 1


def test_confirming_imports_just_what_was_previewed_once(ada):
    own, other = make_list(owner=ada), make_list(owner=ada)
    client, address = browsing_as(ada), f"/lists/mine/{own.slug}/import/"
    file = SimpleUploadedFile("ours.csv", b"subject;low;high\nA;x;y\nB;x;y")
    previewed = {"previewed": client.post(address, {"file": file}).context["previewed"]}
    assert not own.categories.exists()
    assert "2 categories added" in text_of(client.post(address, previewed, follow=True))
    assert "0 categories added" in text_of(client.post(address, previewed, follow=True))
    assert "no longer valid" in text_of(client.post(f"/lists/mine/{other.slug}/import/", previewed))
    assert own.categories.filter(reviewed=False, author=ada).count() == 2


def test_an_import_that_would_overfill_a_list_adds_nothing(ada, monkeypatch):
    monkeypatch.setattr(editing, "MAX_OWN_CATEGORIES", 2)
    own = make_list("Held", owner=ada)
    client, address = browsing_as(ada), f"/lists/mine/{own.slug}/import/"
    previewed = client.post(address, {"pasted": "A\tx\ty\nB\tx\ty"}).context["previewed"]
    assert "can hold 2 categories" in text_of(client.post(address, {"previewed": previewed}))
    assert own.categories.count() == 1


def shown(client, query=""):
    return [each.subject for each in client.get(f"/games/ito/draw/{query}").context["pair"]]


def test_the_draw_for_real_cards_survives_a_reload_and_repeats_nothing_until_all_are_shown(client):
    CategoryList.objects.all().delete()
    public = make_list(*(f"Subject {n}" for n in range(12)))
    make_list("Subject 0", "Subject 1")
    add_category(public, "Adult", audience="adult")
    add_category(public, "Action", kind="action")
    pairs = []
    for _ in range(7):
        pairs.append(shown(client))
        shown(client, "?adult=on")
        assert shown(client) == pairs[-1]
        client.post("/games/ito/draw/")
    assert sorted(each for pair in pairs[:6] for each in pair) == sorted(
        f"Subject {n}" for n in range(12)
    )
    assert pairs[6] == pairs[0]


def test_the_draw_for_real_cards_offers_one_s_own_lists(ada):
    own = make_list("A", "B", owner=ada)
    assert sorted(shown(browsing_as(ada), f"?list={own.slug}")) == ["A", "B"]


def test_a_new_list_can_go_straight_to_its_import(db):
    details = {"name": "Year 8", "language": "en", "import": ""}
    page = browsing_as(account()).post("/lists/mine/", details, follow=True)
    assert "Year 8 Import categories" in text_of(page)
