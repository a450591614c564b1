import pytest
from django.core.exceptions import PermissionDenied

from cooprules.accounts.identity import ensure_player
from cooprules.accounts.models import Player, User
from cooprules.accounts.suspension import is_suspended, reinstate, suspend
from tests.cooprules.accounts import people
from tests.cooprules.accounts.endings import admin_suspends, as_admin
from tests.cooprules.accounts.people import PASSWORD, key, player_at_socket

pytestmark = pytest.mark.django_db


def test_a_reinstated_guest_has_their_identity_back(ended):
    client, guest = people.guest()
    suspend(guest)
    assert ended == [guest.pk]
    assert is_suspended(guest)
    assert player_at_socket(key(client)) is None
    with pytest.raises(PermissionDenied, match="suspended"):
        ensure_player(client.get("/accounts/").wsgi_request)

    reinstate(guest)
    assert player_at_socket(key(client)) == guest.pk
    assert ensure_player(client.get("/accounts/").wsgi_request) == guest


def test_a_suspended_guest_cannot_start_afresh_with_an_account():
    client, guest = people.guest()
    suspend(guest)
    response = people.sign_up(client)
    assert (response.status_code, User.objects.count()) == (403, 0)
    assert "A moderator has suspended you" in response.text


def test_the_next_person_at_a_suspended_guests_computer_inherits_nothing():
    people.account()
    client, guest = people.guest()
    suspend(guest)
    people.sign_in(client)
    assert player_at_socket(key(client)) not in (None, guest.pk)
    assert is_suspended(guest)


def test_signing_in_again_does_not_lift_a_suspension():
    user = people.account()
    admin_suspends(user, None)
    client = people.device()
    assert player_at_socket(key(client)) is None
    as_admin("", {"action": "reinstate", "_selected_action": user.pk})
    assert player_at_socket(key(client))


def test_suspended_staff_can_change_nothing_in_the_admin():
    suspend(Player.objects.create(user=people.account(is_staff=True, is_superuser=True)))
    assert people.device().post("/admin/auth/group/add/", {"name": "Mine"}).status_code == 403


def test_a_suspended_account_can_still_take_its_data_and_leave():
    suspend(Player.objects.create(user=people.account()))
    client = people.device()
    assert client.get("/accounts/export.json").status_code == 200
    client.post("/accounts/delete/", {"password": PASSWORD, "sure": "on"})
    assert not User.objects.exists()
