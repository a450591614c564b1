from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.conf import settings
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from cooprules.accounts import middleware
from cooprules.accounts.models import SignIn, User
from tests.cooprules.accounts import people
from tests.cooprules.accounts.endings import ENDINGS, change_password
from tests.cooprules.accounts.people import key, player_at_socket

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("ending", ENDINGS)
def test_each_ending_disqualifies_the_sign_in_and_tells_the_rooms(ending, ended):
    user, _ = people.account(), people.account("bo")
    client, bystander = people.device(), people.device("bo")
    held = key(client)
    player = player_at_socket(held)
    ended.clear()
    ending(user, client)
    assert player_at_socket(held) is None
    assert player in ended
    assert player_at_socket(key(bystander))


def test_signing_out_leaves_other_devices_and_gives_the_next_person_nothing():
    people.account()
    shared, phone = people.device(), people.device()
    assert shared.post("/accounts/logout/")["Clear-Site-Data"] == '"storage"'
    assert shared.get("/accounts/").url == "/accounts/login/"
    assert shared.get("/accounts/export.json").url == "/accounts/login/"
    assert player_at_socket(key(phone))


def test_changing_the_password_keeps_this_device_only():
    user = people.account()
    here, there = people.device(), people.device()
    change_password(user, here)
    assert player_at_socket(key(here))
    assert here.get("/accounts/").status_code == 200
    assert player_at_socket(key(there)) is None


def test_other_changes_to_a_user_end_nothing():
    user = people.account()
    client = people.device()
    user.first_name = "Ada"
    user.save()
    assert player_at_socket(key(client))


def test_a_deactivation_in_bulk_disqualifies_too():
    people.account()
    client = people.device()
    User.objects.update(is_active=False)
    assert player_at_socket(key(client)) is None


def test_an_expired_sign_in_does_not_hold():
    client, _ = people.guest()
    SignIn.objects.update(expire_date=timezone.now())
    assert player_at_socket(key(client)) is None


@pytest.mark.parametrize("has_account", [False, True])
def test_use_renews_a_sign_in_for_a_year_with_one_write_a_day(has_account, monkeypatch):
    clock = SimpleNamespace(time=lambda: 0)
    monkeypatch.setattr(middleware, "time", clock)
    client, _ = people.guest()
    if has_account:
        people.sign_up(client)
    client.get("/accounts/")
    SignIn.objects.update(expire_date=timezone.now() + timedelta(days=2))
    with CaptureQueriesContext(connection) as queries:
        client.get("/accounts/")
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}

    clock.time = lambda: middleware.DAY
    cookie = client.get("/accounts/").cookies[settings.SESSION_COOKIE_NAME]
    assert cookie["max-age"] == 365 * middleware.DAY
    assert SignIn.objects.get().expire_date > timezone.now() + timedelta(days=364)


def test_pages_of_guests_and_accounts_stay_out_of_the_browsers_cache():
    people.account()
    for client in (people.device(), people.guest()[0]):
        for url in ("/accounts/", "/accounts/export.json"):
            assert "no-store" in client.get(url)["Cache-Control"]


@pytest.mark.parametrize("cookie", ["abcdefgh\0ijkl", "x" * 5000, "é" * 32])
def test_a_mangled_cookie_is_a_stranger(client, cookie):
    client.cookies[settings.SESSION_COOKIE_NAME] = cookie
    assert client.get("/accounts/").url == "/accounts/login/"
