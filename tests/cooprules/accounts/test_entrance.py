import pytest
from django.test import Client

from content.phrases.models import Phrase
from cooprules.accounts.adapter import Adapter
from cooprules.accounts.models import Player, User
from cooprules.accounts.signals import players_merged
from tests.cooprules.accounts import people
from tests.cooprules.accounts.people import key, player_at_socket

pytestmark = pytest.mark.django_db
DOORS = [people.sign_in, people.sign_in_to_admin]


def test_signing_up_needs_only_a_username_and_a_password(client):
    assert people.sign_up(client).url == "/rooms/"
    assert player_at_socket(key(client)) == Player.objects.get(user__username="ada").pk


def test_signing_up_returns_to_the_page_it_was_started_from(client):
    assert people.sign_up(client, next="/r/BCDFG/").url == "/r/BCDFG/"
    assert people.sign_up(Client(), "bo", next="https://elsewhere.test/").url == "/rooms/"


def test_a_guest_who_signs_up_becomes_the_account_under_a_new_key():
    client, guest = people.guest()
    before = key(client)
    people.sign_up(client)
    assert Player.objects.get().user.username == "ada"
    assert player_at_socket(key(client)) == guest.pk
    assert player_at_socket(before) is None


@pytest.mark.parametrize("door", DOORS)
def test_a_guest_who_signs_in_is_merged_into_the_account(door):
    player = Player.objects.create(user=people.account(is_staff=True))
    client, guest = people.guest("Ada L")
    Phrase.objects.create(room_key=1, number=1, kind="clue", text="A mouse", author=guest)
    assert door(client).status_code == 302
    assert player_at_socket(key(client)) == player.pk == Phrase.objects.get().author_id
    assert list(Player.objects.values_list("pk", "name")) == [(player.pk, "Ada L")]


def test_a_merge_that_fails_loses_nothing():
    Player.objects.create(user=people.account())
    client, guest = people.guest()
    Phrase.objects.create(room_key=1, number=1, kind="clue", text="A mouse", author=guest)

    def fail(**kwargs):
        raise OSError("disk full")

    players_merged.connect(fail)
    try:
        with pytest.raises(OSError, match="disk full"):
            people.sign_in(client)
    finally:
        players_merged.disconnect(fail)
    assert Phrase.objects.get().author == guest
    assert player_at_socket(key(client)) == guest.pk


def test_signing_in_over_another_account_merges_nothing():
    people.account(), people.account("bo", is_staff=True)
    client = people.device()
    people.sign_in_to_admin(client, "bo")
    assert player_at_socket(key(client)) == Player.objects.get(user__username="bo").pk
    assert Player.objects.filter(user__username="ada").exists()


@pytest.mark.parametrize("username", ["さくら", "محمد", "Émile", "ａｄａ"])
def test_a_username_in_any_script_signs_in_as_it_was_typed(username):
    people.sign_up(Client(), username)
    assert player_at_socket(key(people.device(username)))


@pytest.mark.parametrize(
    "fields",
    [
        {"username": "BO"},
        {"username": "ｂｏ"},
        {"username": "a\0b"},
        {"username": "x" * 41},
        {"username": "<b>"},
        {"username": ""},
        {"password1": "password"},
        {"password1": "short"},
        {"password1": "nul\0in the middle"},
        {"email": "nobody"},
        {"email": "a" * 260 + "@example.org"},
    ],
)
def test_a_bad_sign_up_is_explained_and_makes_no_account(client, fields):
    people.account("bo")
    assert "There is a problem" in people.sign_up(client, **fields).text
    assert User.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_a_name_taken_a_moment_ago_is_explained(client, monkeypatch):
    def lose_the_race(adapter, request):
        people.account("ADA")
        return User()

    monkeypatch.setattr(Adapter, "new_user", lose_the_race)
    assert "already has that username" in people.sign_up(client).text


def test_a_deactivated_account_is_told_so(client):
    people.account(is_active=False)
    assert "switched off" in people.sign_in(client, follow=True).text


def test_a_username_is_one_name_in_any_letter_case_of_any_alphabet():
    assert people.sign_up(Client(), "Émile+1").status_code == 302
    assert "already has that username" in people.sign_up(Client(), "éMILE+1").text
    assert people.sign_in(Client(), "émile+1").status_code == 302
    assert people.sign_in(Client(), "émile\\(*[").status_code == 200


@pytest.mark.parametrize(
    ("page", "field"), [("/accounts/login/", "login"), ("/admin/login/", "username")]
)
@pytest.mark.parametrize("letter", ["e", "é", "ﷺ"])  # The last is 18 letters once normalised.
def test_an_endless_username_is_just_a_wrong_one(client, page, field, letter):
    people.account()
    assert client.post(page, {field: letter * 100_000, "password": "x"}).status_code == 200
