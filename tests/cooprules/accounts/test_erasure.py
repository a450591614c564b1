import pytest
from django.apps import apps
from django.contrib.auth.models import Permission
from django.test import Client

from content.phrases.models import Phrase
from cooprules.accounts.models import Player, User
from tests.cooprules.accounts import people
from tests.cooprules.accounts.endings import DELETIONS, admin_suspends, as_admin
from tests.cooprules.accounts.people import PASSWORD

pytestmark = pytest.mark.django_db


def tables_holding(word):
    return [
        model._meta.label
        for model in apps.get_models()
        for row in model._base_manager.values_list()
        if word
        in str([bytes(cell) if isinstance(cell, memoryview) else cell for cell in row]).lower()
    ]


@pytest.mark.parametrize("deletion", DELETIONS)
def test_no_table_holds_a_deleted_persons_name_or_words(deletion):
    client, player = people.guest("Zephyrine")
    people.sign_up(client, "zephyrine", email="zephyrine@example.org")
    user = User.objects.get()
    admin_suspends(user, client)
    as_admin("", {"action": "reinstate", "_selected_action": user.pk})
    Phrase.objects.create(room_key=1, number=1, kind="chat", text="I am Zephyrine", author=player)
    Phrase.objects.create(room_key=1, number=2, kind="chat", text="Hello", author=people.guest()[1])
    assert len(set(tables_holding("zephyrine"))) >= 5
    deletion(user, client)
    assert tables_holding("zephyrine") == []
    assert Phrase.objects.readable() == {(1, 1): None, (1, 2): "Hello"}


@pytest.mark.parametrize("fields", [{"password": PASSWORD}, {"password": "wrong", "sure": "on"}])
def test_deleting_needs_the_password_and_a_tick(fields):
    people.account()
    assert "There is a problem" in people.device().post("/accounts/delete/", fields).text
    assert User.objects.exists()


def test_a_guest_can_be_erased_too():
    client, guest = people.guest("Zephyrine")
    Phrase.objects.create(room_key=1, number=1, kind="name", text="Zephyrine", author=guest)
    assert client.post("/accounts/delete/", {"sure": "on"}).url == "/"
    assert not Player.objects.exists()
    assert tables_holding("zephyrine") == []


def test_the_only_admin_cannot_leave_the_site_without_one():
    people.account(is_superuser=True)
    client, fields = people.device(), {"password": PASSWORD, "sure": "on"}
    assert "only admin" in client.post("/accounts/delete/", fields).text
    people.account("bo", is_superuser=True)
    assert client.post("/accounts/delete/", fields).url == "/"


def test_staff_with_rights_over_users_cannot_take_over_or_delete_one():
    root, staff = people.account("root", is_superuser=True), people.account(is_staff=True)
    staff.user_permissions.set(Permission.objects.filter(codename__endswith="_user"))
    client = Client()
    client.force_login(staff)
    for page in ("password", "change", "delete"):
        assert client.post(f"/admin/accounts/user/{root.pk}/{page}/").status_code == 403
