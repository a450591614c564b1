import pytest
from django.contrib.auth.models import Group

from content.categories.models import Category, CategoryList
from content.moderation.group import create_group
from content.moderation.models import Action
from cooprules.accounts.models import User
from tests.content.categories.making import add_category, browsing_as, make_list, text_of
from tests.content.moderation.queueing import (
    QUEUE,
    WORDS,
    decide,
    report,
    say,
    submit,
    suggest,
    undo,
)

CATEGORIES = "/admin/categories/category/"
LISTS = "/admin/categories/categorylist/"
LOG = "/admin/moderation/action/"


def test_moderators_can_moderate_and_nothing_else(mod):
    offered = {app["app_label"] for app in mod.get("/admin/").context["app_list"]}
    assert offered == {"categories", "moderation"}
    assert mod.get("/admin/accounts/user/").status_code == 403
    assert mod.get(f"{CATEGORIES}{Category.objects.first().pk}/delete/").status_code == 403


def test_other_staff_cannot_moderate(owner, mod):
    decide(mod, "hide", report(say("Nasty")))
    entry, public = suggest(owner), make_list()
    editor = browsing_as(User.objects.create_user("editor", is_staff=True))
    assert "in the queue" not in editor.get("/admin/").text
    for address in (
        QUEUE,
        f"{QUEUE}{entry.pk}/",
        LOG,
        f"{LOG}{Action.objects.last().pk}/undo/",
        f"{LISTS}{public.pk}/import/",
        f"{LISTS}{public.pk}/export/",
        f"{LISTS}{public.pk}/history/",
        f"{CATEGORIES}{Category.objects.first().pk}/history/",
    ):
        assert editor.post(address).status_code == 403


def test_a_deleted_group_is_not_brought_back(db):
    Group.objects.get(name="Moderators").delete()
    create_group()
    assert not Group.objects.filter(name="Moderators").exists()


def test_even_an_admin_cannot_rewrite_the_log(mod, admin_client):
    decide(mod, "hide", report(say("Nasty")))
    for page in ("change", "delete"):
        assert (
            admin_client.post(
                f"{LOG}{Action.objects.last().pk}/{page}/", {"post": "yes"}
            ).status_code
            == 403
        )


def test_private_lists_are_not_shown_in_the_admin(ada, admin_client):
    own = make_list("Walrus secrets", owner=ada, name="Walrus club")
    for address in (
        LISTS,
        CATEGORIES,
        f"{CATEGORIES}?q=secrets",
        f"{CATEGORIES}?category_list__id__exact={own.pk}",
        f"{CATEGORIES}add/",
        f"{CATEGORIES}{own.categories.get().pk}/change/",
        f"{LISTS}{own.pk}/change/",
        f"{LISTS}{own.pk}/export/",
    ):
        assert "Walrus" not in admin_client.get(address, follow=True).text


def test_weak_categories_can_be_found_retired_with_a_reason_and_restored(mod):
    public = make_list()
    weak = add_category(public, "Weak", offered=20, chosen=2)
    add_category(public, "Strong", offered=20, chosen=12, won=6)
    add_category(public, "Untried", offered=3)
    address = f"{CATEGORIES}?weak=passed-over&o=7"
    assert list(mod.get(address).context["cl"].result_list) == [weak]
    form = {"action": "retire", "_selected_action": [weak.pk]}
    assert "Reason" in text_of(mod.post(address, form))
    assert public.categories.public().count() == 3
    mod.post(address, {**form, "confirmed": "", "reason": "Nobody picks it", "select_across": 0})
    assert public.categories.public().count() == 2
    assert "Nobody picks it" in text_of(mod.get(LOG))
    undo(mod, "retire-category")
    assert public.categories.public().count() == 3


def test_undoing_the_retirement_of_a_submitted_list_queues_it_again(ada, owner, mod):
    own = make_list("A", owner=ada)
    submit(owner, own)
    mod.post(LISTS, {"action": "retire", "_selected_action": [own.pk], "confirmed": ""})
    assert not mod.get(QUEUE).context["cards"]
    undo(mod, "retire-list")
    assert [card.entry.category_list for card in mod.get(QUEUE).context["cards"]] == [own]


def test_a_moderator_s_edit_is_logged_and_keeps_the_counts(mod):
    public = make_list("Twin")
    category = add_category(public, "Before", offered=4)
    address = f"{CATEGORIES}{category.pk}/change/"
    twin = {**WORDS, "subject": "twin", "low": "Dull", "high": "Thrilling"}
    assert "already has this category" in text_of(mod.post(address, twin))
    mod.post(address, WORDS)
    assert Category.objects.public().search("walrus hats").get().offered == 4
    history = mod.get(f"{CATEGORIES}{category.pk}/history/", follow=True)
    assert "Subject: Before ⇒ Walrus hats" in text_of(history)


def test_a_moderator_makes_a_list_imports_into_it_and_exports_it(mod):
    mod.post(f"{LISTS}add/", {"name": "Sea", "slug": "sea", "language": "en"})
    sea = CategoryList.objects.get(slug="sea")
    mod.post(f"{CATEGORIES}add/", {**WORDS, "category_list": sea.pk})
    address = f"{LISTS}{sea.pk}/import/"
    previewed = mod.post(address, {"pasted": "=Crabs\tShy\tBold"}).context["previewed"]
    mod.post(address, {"previewed": previewed})
    assert sea.categories.public().count() == 2
    assert "'=Crabs,Shy,Bold" in mod.get(f"{LISTS}{sea.pk}/export/").text
    assert list(Action.objects.order_by("pk").values_list("verb", flat=True)) == [
        "add",
        "add",
        "import",
    ]


def test_an_admin_can_delete_a_list(admin_client):
    public = make_list("A")
    assert admin_client.get(f"{LISTS}{public.pk}/delete/").status_code == 200
    admin_client.post(f"{LISTS}{public.pk}/delete/", {"post": "yes"})
    assert not CategoryList.objects.filter(pk=public.pk).exists()
    assert Action.objects.get().verb == "delete"


@pytest.mark.parametrize("address", [QUEUE, CATEGORIES, LISTS, LOG])
@pytest.mark.parametrize("query", ["q=a%00b", f"page={'9' * 30}", "weak=nonsense"])
def test_odd_addresses_get_a_page(mod, address, query):
    assert mod.get(f"{address}?{query}", follow=True).status_code == 200


@pytest.mark.parametrize("address", [CATEGORIES, LISTS])
def test_only_an_admin_can_delete_ticked_rows_and_each_is_logged(admin_client, mod, address):
    public = make_list("Walrus", name="Walrus club")
    key = public.pk if address == LISTS else public.categories.get().pk
    form = {"action": "delete_selected", "_selected_action": [key]}
    assert "cannot be undone" in text_of(admin_client.post(address, form))
    mod.post(address, {**form, "confirmed": ""})
    assert Category.objects.public().search("walrus").exists()
    admin_client.post(address, {**form, "confirmed": ""})
    assert not Category.objects.public().search("walrus").exists()
    assert Action.objects.get(verb="delete").words.startswith("Walrus")


def test_the_queue_shows_one_kind_and_keeps_the_moderator_s_place(owner, mod):
    first, _, second = report(say("One")), suggest(owner), report(say("Two"))
    reports = f"{QUEUE}?kind=report"
    page = mod.get(reports)
    assert [card.entry for card in page.context["cards"]] == [first, second]
    assert "Waiting (3) Reports (2) Suggestions (1) Lists (0)" in text_of(page)
    assert len(mod.get(f"{QUEUE}?kind=%00").context["cards"]) == 3
    dismissal = {"entries": f"{first.pk}:0", "decision": "dismiss"}
    assert mod.post(reports, dismissal).url == f"{reports}#card-{second.pk}"
    assert mod.post(reports, dismissal).url == reports  # Refused, so the reason must be in view.


def test_entries_refused_for_one_reason_share_a_message(owner, mod):
    first, second = report(say("One")), report(say("Two"))
    shown = decide(mod, "approve", first, suggest(owner), second)
    assert f"1 entry decided. {first}, {second}: Lists and suggestions" in shown
