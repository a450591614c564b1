from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from django.test import Client

from cooprules.accounts import entrance, guessing
from cooprules.accounts.models import User
from tests.cooprules.accounts import people
from tests.cooprules.accounts.endings import command_sets_password
from tests.cooprules.accounts.people import NEW_PASSWORD, PASSWORD
from tests.support.server import QUICK_PASSWORDS

pytestmark = pytest.mark.django_db
THROTTLED = "Too many wrong passwords"


def guess(times, username="ada", door=people.sign_in, client=None, **extra):
    for _ in range(times):
        assert THROTTLED not in door(client or Client(), username, "wrong", **extra).text


@pytest.mark.parametrize("door", [people.sign_in, people.sign_in_to_admin])
def test_ten_wrong_guesses_stop_even_the_right_one_for_a_quarter_of_an_hour(door, clock):
    people.account(is_staff=True)
    guess(10, door=door)
    assert THROTTLED in people.sign_in(Client()).text
    assert THROTTLED in people.sign_in_to_admin(Client()).text
    clock.seconds += 15 * 60
    assert door(Client()).status_code == 302


def test_another_spelling_or_a_forwarded_header_gives_no_more_tries():
    people.account()
    guess(10)
    for username in ("ADA", " ada ", "ａｄａ"):
        assert THROTTLED in people.sign_in(Client(), username).text
    assert THROTTLED in people.sign_in(Client(), HTTP_X_FORWARDED_FOR="192.0.2.9").text


def test_one_ipv6_network_is_one_address():
    people.account()
    guess(10, REMOTE_ADDR="2001:db8::1")
    assert THROTTLED in people.sign_in(Client(), REMOTE_ADDR="2001:db8::2").text
    assert people.sign_in(Client(), REMOTE_ADDR="2001:db8:1::1").status_code == 302


def test_guesses_from_elsewhere_do_not_lock_the_owner_out():
    people.account()
    for _ in range(guessing.NAME.count + 1):
        people.sign_in(Client(), password="wrong", REMOTE_ADDR="192.0.2.1")
    assert people.sign_in(Client()).status_code == 302


def test_many_addresses_are_stopped_but_the_owners_browser_is_not():
    people.account()
    own = people.device()
    own.post("/accounts/logout/")
    for host in range(10):
        guess(10, REMOTE_ADDR=f"127.0.0.{host}")
    assert THROTTLED in people.sign_in(Client(), REMOTE_ADDR="192.0.2.1").text
    assert people.sign_in(own).status_code == 302


def test_a_known_browser_has_ten_tries_for_its_own_account_and_password_only():
    user, _ = people.account(), people.account("bo")
    own = people.device()
    own.post("/accounts/logout/")
    guess(10, client=own)
    assert THROTTLED in people.sign_in(own).text
    guess(10, "bo")
    assert THROTTLED in people.sign_in(own, "bo").text
    command_sets_password(user, None)
    assert people.sign_in(own, password=NEW_PASSWORD).status_code == 302


def test_one_address_cannot_try_one_password_on_every_name(settings):
    settings.RATE_LIMIT_SCALE = 0.1
    for number in range(40):
        guess(1, f"name{number}")
    assert THROTTLED in people.sign_in(Client(), "one-more").text


def test_the_scale_multiplies_the_tries(settings):
    settings.RATE_LIMIT_SCALE = 2
    guess(20)
    assert THROTTLED in people.sign_in(Client()).text


def test_an_unlocked_phone_does_not_allow_guessing_either():
    people.account()
    client = people.device()
    for _ in range(10):
        assert "not your password" in client.post("/accounts/email/", {"password": "wrong"}).text
    assert THROTTLED in client.post("/accounts/delete/", {"password": PASSWORD, "sure": "on"}).text


def test_one_address_cannot_make_accounts_without_end(settings):
    settings.RATE_LIMIT_SCALE = 2 / entrance.SIGN_UPS.count
    answers = [people.sign_up(Client(), name).status_code for name in ("ada", "bo", "cy")]
    assert (answers, User.objects.count()) == ([302, 302, 429], 2)


def test_35_people_behind_one_address_all_sign_up_and_in_despite_typing_errors(start_server):
    server = start_server(DJANGO_SETTINGS_MODULE=QUICK_PASSWORDS)

    def send(url, fields):
        with httpx.Client(base_url=server.url, timeout=120, verify=False) as browser:
            browser.get(url)
            token = {"csrfmiddlewaretoken": browser.cookies["csrftoken"]}
            return browser.post(url, data=fields | token).status_code

    def pupil(name):
        return [
            send("/accounts/signup/", {"username": name, "password1": "short"}),
            send("/accounts/signup/", {"username": name, "password1": PASSWORD}),
            *(send("/accounts/login/", {"login": name, "password": "typo"}) for _ in range(3)),
            send("/accounts/login/", {"login": name, "password": PASSWORD}),
        ]

    with ThreadPoolExecutor(35) as room:
        answers = list(room.map(pupil, [f"pupil{number}" for number in range(35)]))
    assert answers == [[200, 302, 200, 200, 200, 302]] * 35
    assert "Traceback" not in server.log
