"""Signing up, in and out, and resetting a password: allauth's pages, fitted to the site."""

from typing import Any

from allauth.account import views as allauth
from django.conf import settings
from django.db import IntegrityError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from cooprules.accounts import mailboxes
from cooprules.ratelimit import Limit, address

SIGN_UPS = Limit("sign-ups", 200, 60 * 60)
RESET_EMAILS = Limit("reset-emails", 100, 60 * 60)


def leaving_nothing(response: HttpResponse) -> HttpResponse:
    """Has the browser drop saved items and drafts, which the next person must not see."""
    response["Clear-Site-Data"] = '"storage"'
    return response


class SignIn(allauth.LoginView):  # type: ignore[misc]
    def get_context_data(self, **kwargs: Any) -> Any:
        return super().get_context_data(sends_email=settings.SENDS_EMAIL, **kwargs)


class SignUp(allauth.SignupView):  # type: ignore[misc]
    def form_valid(self, form: Any) -> Any:
        if not SIGN_UPS.spend(address(self.request)):
            form.add_error(None, _("Too many accounts were made from here. Try again in an hour."))
            return self.render_to_response(self.get_context_data(form=form), status=429)
        try:
            response = super().form_valid(form)
        except IntegrityError:
            # Someone took the name while this password was being hashed.
            form.full_clean()
            if form.is_valid():
                raise
            return self.form_invalid(form)
        if settings.SENDS_EMAIL and self.user.email:
            mailboxes.ask_to_confirm(self.request, self.user)
        return response


class SignOut(allauth.LogoutView):  # type: ignore[misc]
    def post(self, *args: Any, **kwargs: Any) -> Any:
        return leaving_nothing(super().post(*args, **kwargs))


class NeedsEmail:
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not settings.SENDS_EMAIL:
            raise Http404
        return super().dispatch(request, *args, **kwargs)  # type: ignore[misc]


class AskForReset(NeedsEmail, allauth.PasswordResetView):  # type: ignore[misc]
    def form_valid(self, form: Any) -> Any:
        if not RESET_EMAILS.spend(address(self.request)):
            return render(self.request, "429.html", status=429)
        try:
            return super().form_valid(form)
        except OSError as fault:
            form.add_error(None, mailboxes.unsent(fault))
            return self.render_to_response(self.get_context_data(form=form), status=503)


class ResetSent(NeedsEmail, allauth.PasswordResetDoneView):  # type: ignore[misc]
    pass


class Reset(NeedsEmail, allauth.PasswordResetFromKeyView):  # type: ignore[misc]
    pass
