"""People who use the site through Django's test client."""

from django.conf import settings
from django.test import Client

from cooprules.accounts.identity import signed_in
from cooprules.accounts.models import Player, User
from cooprules.accounts.sessions import PLAYER

PASSWORD = "plum otter lantern"
NEW_PASSWORD = "quiet harbour biscuit"


def account(username="ada", **fields):
    return User.objects.create_user(username, password=PASSWORD, **fields)


def guest(name=""):
    client, player = Client(), Player.objects.create(name=name)
    session = client.session
    session[PLAYER] = player.pk
    session.save()
    return client, player


def sign_in(client, username="ada", password=PASSWORD, **extra):
    return client.post("/accounts/login/", {"login": username, "password": password}, **extra)


def sign_in_to_admin(client, username="ada", password=PASSWORD, **extra):
    return client.post("/admin/login/", {"username": username, "password": password}, **extra)


def sign_up(client, username="ada", **fields):
    return client.post("/accounts/signup/", {"username": username, "password1": PASSWORD, **fields})


def device(username="ada"):
    client = Client()
    assert sign_in(client, username).status_code == 302
    return client


def key(client):
    return client.cookies[settings.SESSION_COOKIE_NAME].value


def player_at_socket(session_key):
    return signed_in([session_key]).get(session_key)
