import pytest
from django.contrib.auth.models import Group

from tests.cooprules.accounts import people
from tests.cooprules.accounts.people import account, device

pytestmark = pytest.mark.django_db
WORK = {"Editors": "/admin/guides/twist/add/", "Moderators": "/admin/moderation/entry/"}


@pytest.fixture
def set_roles():
    """Saves Ada's page in the admin, with these boxes ticked."""
    ada = account()
    account("root", is_staff=True, is_superuser=True)
    admin = device("root")

    def save(**ticked):
        fields = {"username": "ada", "is_active": True, **ticked}
        assert admin.post(f"/admin/accounts/user/{ada.pk}/change/", fields).status_code == 302

    return save


@pytest.mark.parametrize("role", WORK)
def test_ticking_a_group_appoints_someone_and_unticking_it_dismisses_them(set_roles, role):
    ada = device()
    set_roles(groups=[Group.objects.get(name=role).pk])
    assert {name for name, page in WORK.items() if ada.get(page).status_code == 200} == {role}
    assert 'href="/admin/"' in ada.get("/accounts/").text
    set_roles()
    assert ada.get("/admin/").status_code == 302


def test_ticking_superuser_is_enough_to_make_an_admin(set_roles):
    set_roles(is_superuser=True)
    assert device().get("/admin/accounts/user/").status_code == 200


def test_a_group_joined_or_emptied_in_code_counts_too():
    ada, root = account(), account("root", is_superuser=True)
    editors = Group.objects.get(name="Editors")
    editors.user_set.add(ada, root)
    assert device().get("/admin/").status_code == 200
    editors.user_set.clear()
    assert [device(name).get("/admin/").status_code for name in ("ada", "root")] == [302, 200]


def test_a_user_added_in_the_admin_can_sign_in(client):
    client.force_login(people.account("root", is_superuser=True, is_staff=True))
    passwords = dict.fromkeys(["password1", "password2"], people.PASSWORD)
    client.post(
        "/admin/accounts/user/add/", {"username": "bo", "usable_password": "true", **passwords}
    )
    assert people.device("bo").get("/api/me").json()["username"] == "bo"


def test_an_admin_deletes_a_user_from_their_own_page(client):
    client.force_login(account("root", is_superuser=True, is_staff=True))
    page, phone = f"/admin/accounts/user/{account().pk}/delete/", device()
    assert client.post(page, {"post": "yes"}).status_code == 302
    assert phone.get("/api/me").json()["username"] is None
    assert people.sign_in(phone).status_code == 200
