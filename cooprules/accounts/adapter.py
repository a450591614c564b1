"""Where allauth's defaults are not ours."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.core.validators import MaxLengthValidator
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from cooprules.accounts.models import USERNAME_LENGTH, User, user_named


def emailed_link(path: str) -> str:
    """Built from the configured name: the Host header is whatever the asker wants."""
    return f"https://{settings.DOMAIN}{path}"


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_taken": _("Somebody already has that username. Choose another."),
        "username_password_mismatch": _("That username and password do not match."),
        "enter_current_password": _("That is not your password."),
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        username = User.normalize_username(username)  # This can lengthen it.
        MaxLengthValidator(USERNAME_LENGTH)(username)
        if not shallow and user_named(username):
            raise self.validation_error("username_taken")
        return str(super().clean_username(username, shallow=True))

    @transaction.atomic
    def login(self, request: HttpRequest, user: User) -> None:
        """The new key and the merge stand or fall together, or a guest could lose their cookie."""
        super().login(request, user)

    def get_reset_password_from_key_url(self, key: str) -> str:
        return emailed_link(reverse("account_reset_password_from_key", args=key.split("-", 1)))

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        return emailed_link(reverse("account_confirm_email", query={"key": emailconfirmation.key}))

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account_home")
