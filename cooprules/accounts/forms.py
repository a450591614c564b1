"""allauth's forms in the site's own words, and the two that it lacks."""

from typing import Any

from allauth.account import forms as allauth
from django import forms
from django.conf import settings
from django.contrib.auth import authenticate
from django.core.validators import MaxLengthValidator
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from cooprules.accounts.mailboxes import is_confirmed
from cooprules.accounts.models import USERNAME_LENGTH, User

EMAIL_LENGTH = 254
PASSWORD_HINT = _("At least 8 characters. A few unrelated words make a good one.")
AS_TYPED = {"autocapitalize": "none", "spellcheck": "false"}


class Worded(forms.Form):
    """Gives fields our labels and hints, and drops placeholders that only repeat a label."""

    words: dict[str, tuple[Any, Any]] = {}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, (label, hint) in self.words.items():
            field = self.fields[name]
            field.label, field.help_text = label, hint
            field.widget.attrs.pop("placeholder", None)
            field.widget.attrs.update(AS_TYPED)
        self.order_fields(list(self.words))


class SignInForm(Worded, allauth.LoginForm):  # type: ignore[misc]
    words = {"login": (_("Username"), ""), "password": (_("Password"), "")}


class SignUpForm(Worded, allauth.SignupForm):  # type: ignore[misc]
    words = {
        "username": (_("Username"), _("Only for signing in. You choose a name at each table.")),
        "password1": (_("Password"), PASSWORD_HINT),
        "email": (_("Email (optional)"), _("Used only if you forget your password.")),
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].widget.attrs["maxlength"] = USERNAME_LENGTH
        self.fields["email"].validators.append(MaxLengthValidator(EMAIL_LENGTH))
        if not settings.SENDS_EMAIL:
            self.fields["email"].help_text = _("Helps whoever runs this site to know it is you.")


class ChangePasswordForm(Worded, allauth.ChangePasswordForm):  # type: ignore[misc]
    words = {
        "oldpassword": (_("Current password"), ""),
        "password1": (_("New password"), PASSWORD_HINT),
        "password2": (_("New password again"), ""),
    }


class AskForResetForm(Worded, allauth.ResetPasswordForm):  # type: ignore[misc]
    words = {"email": (_("Email"), _("The address that you confirmed for your account."))}
    users: list[User]

    def clean_email(self) -> Any:
        email = super().clean_email()
        self.users = [user for user in self.users if is_confirmed(user)]
        return email


class NewPasswordForm(Worded, allauth.ResetPasswordKeyForm):  # type: ignore[misc]
    words = {
        "password1": (_("New password"), PASSWORD_HINT),
        "password2": (_("New password again"), ""),
    }


class WithPassword(forms.Form):
    """A change that someone who finds an unlocked phone must not be able to make."""

    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, request: HttpRequest, **kwargs: Any) -> None:
        super().__init__(request.POST if request.method == "POST" else None, **kwargs)
        self.request = request

    def clean_password(self) -> None:
        username, password = self.request.user.get_username(), self.cleaned_data["password"]
        if not authenticate(self.request, username=username, password=password):
            raise forms.ValidationError(_("That is not your password."))


class EmailForm(WithPassword):
    field_order = ["email"]
    email = forms.EmailField(
        label=_("Email"),
        help_text=_("Leave it empty to remove your address."),
        required=False,
        max_length=EMAIL_LENGTH,
        widget=forms.EmailInput({"autocomplete": "email"}),
    )


class DeleteForm(WithPassword):
    sure = forms.BooleanField(
        label=_("I understand that this cannot be undone"),
        error_messages={"required": _("Tick the box to go on.")},
    )

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request)
        if not request.user.is_authenticated:
            del self.fields["password"]
