"""Every way in which an account's sign-in can end. Each takes the user and their browser."""

import io
from unittest.mock import patch

from django.core.management import call_command
from django.test import Client

from cooprules.accounts.models import Player, User
from cooprules.accounts.suspension import suspend
from tests.cooprules.accounts.people import NEW_PASSWORD, PASSWORD


def as_admin(url, data):
    client = Client()
    client.force_login(
        User.objects.get_or_create(username="root", is_staff=True, is_superuser=True)[0]
    )
    assert client.post(f"/admin/accounts/user/{url}", data).status_code == 302


def sign_out(user, client):
    client.post("/accounts/logout/")


def change_password(user, client):
    fields = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    assert client.post("/accounts/password/change/", fields).url == "/accounts/"


def admin_sets_password(user, client):
    as_admin(f"{user.pk}/password/", {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD})


def command_sets_password(user, client):
    with patch("getpass.getpass", return_value=NEW_PASSWORD):
        call_command("changepassword", user.username, stdout=io.StringIO())


def admin_deactivates(user, client):
    as_admin(f"{user.pk}/change/", {"username": user.username})


def moderator_suspends(user, client):
    suspend(Player.objects.get(user=user))


def admin_suspends(user, client):
    as_admin("", {"action": "suspend", "_selected_action": user.pk})


def delete_account(user, client):
    assert client.post("/accounts/delete/", {"password": PASSWORD, "sure": "on"}).url == "/"


def admin_deletes(user, client):
    as_admin(f"{user.pk}/delete/", {"post": "yes"})


def admin_deletes_several(user, client):
    as_admin("", {"action": "delete_selected", "_selected_action": user.pk, "post": "yes"})


DELETIONS = [delete_account, admin_deletes, admin_deletes_several]
ENDINGS = [
    sign_out,
    change_password,
    admin_sets_password,
    command_sets_password,
    admin_deactivates,
    moderator_suspends,
    admin_suspends,
    *DELETIONS,
]
