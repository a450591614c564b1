"""Slows down password guessing, wherever a password is checked, without locking anyone out.

Wrong guesses count against a name at an address, so that a stranger elsewhere cannot use up
its owner's tries. A browser that has signed in before has tries of its own, so that neither
a classmate nor a crowd of addresses can.
"""

import hashlib
import secrets
from typing import Any

from allauth.account.auth_backends import AuthenticationBackend
from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from cooprules.accounts.models import User, user_named
from cooprules.ratelimit import Limit, address

MINUTES = 15
NAME_AT_ADDRESS = Limit("guesses-here", 10, MINUTES * 60)
NAME = Limit("guesses-anywhere", 100, MINUTES * 60)
ADDRESS = Limit("guesses-from", 400, MINUTES * 60)
KNOWN_BROWSER = Limit("guesses-known", 10, MINUTES * 60)
BROWSER_COOKIE = "knownbrowser"
NOBODYS_LENGTH = 151  # One more than the column holds.


def browser_proof(user: User, browser: str) -> str:
    """Names nobody, and stops holding when the password changes."""
    return salted_hmac(__name__, f"{browser}:{user.password}", algorithm="sha256").hexdigest()


def known_browser(request: HttpRequest, user: User) -> str | None:
    browser, _dot, proof = request.COOKIES.get(BROWSER_COOKIE, "").partition(".")
    return browser if constant_time_compare(proof, browser_proof(user, browser)) else None


def remember_browser(response: HttpResponseBase, user: User) -> None:
    browser = secrets.token_hex(8)
    response.set_cookie(
        BROWSER_COOKIE,
        f"{browser}.{browser_proof(user, browser)}",
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def tries(request: HttpRequest, user: User | None, username: str) -> list[tuple[Limit, str]]:
    if user and (browser := known_browser(request, user)):
        return [(KNOWN_BROWSER, browser)]
    # Hashed, because people type passwords into the name field.
    name = hashlib.sha256(username.lower().encode()).hexdigest()
    here = address(request)
    return [(NAME_AT_ADDRESS, f"{name}@{here}"), (NAME, name), (ADDRESS, here)]


class ThrottledBackend(AuthenticationBackend):  # type: ignore[misc]
    def authenticate(self, request: HttpRequest | None, **credentials: Any) -> Any:
        # The admin's form takes any length, and both databases fail on a huge pattern.
        typed = User.normalize_username(credentials.get("username", ""))[:NOBODYS_LENGTH]
        named = user_named(typed)
        username = credentials["username"] = named.username if named else typed
        limits = tries(request, named, username) if request else []
        if any(limit.reached(who) for limit, who in limits):
            # Every caller is a form's `clean`, which shows this as the form's error.
            raise ValidationError(
                _("Too many wrong passwords. Wait %(minutes)d minutes, then try again."),
                code="too_many_guesses",
                params={"minutes": MINUTES},
            )
        user = super().authenticate(request, **credentials)
        if user is None:
            for limit, who in limits:
                limit.spend(who)
        return user
