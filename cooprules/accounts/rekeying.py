"""Carries sign-ins over to this site's secret key, since a guest has no other way back in."""

from typing import Any

from django.contrib.auth import HASH_SESSION_KEY
from django.core import signing

from cooprules.accounts.models import SignIn, User
from cooprules.accounts.sessions import SessionStore


class AnySigner(signing.Signer):
    """Only for text that comes from the database: a browser never holds a session's data."""

    def unsign(self, signed_value: str) -> str:
        return signed_value.partition(self.sep)[0]


def signed_here(session_data: str) -> bool:
    try:
        signing.Signer(salt=SessionStore().key_salt).unsign(session_data)
    except signing.BadSignature:
        return False
    return True


def signed_again(session_data: str, password: str | None) -> str:
    data: dict[str, Any] = AnySigner().unsign_object(session_data)
    if password is not None:  # A change of password deletes the sign-ins made before it.
        data[HASH_SESSION_KEY] = User(password=password).get_session_auth_hash()
    return SessionStore().encode(data)


def adopt_sign_ins() -> None:
    stored = SignIn.objects.values_list("pk", "session_data", "player__user__password")
    adopted = [
        SignIn(pk=key, session_data=signed_again(session_data, password))
        for key, session_data, password in stored.iterator()
        if not signed_here(session_data)
    ]
    SignIn.objects.bulk_update(adopted, ["session_data"], batch_size=200)
