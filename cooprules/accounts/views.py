"""A person's own pages. A guest has them too."""

from typing import cast

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from cooprules.accounts import exports, mailboxes
from cooprules.accounts.entrance import leaving_nothing
from cooprules.accounts.erasure import delete_account, erase
from cooprules.accounts.forms import DeleteForm, EmailForm
from cooprules.accounts.identity import current_player
from cooprules.accounts.models import User
from cooprules.ratelimit import Limit

EXPORTS = Limit("data-exports", 20, 60 * 60)


def awaits_confirmation(request: HttpRequest) -> bool:
    user = request.user
    has_mailbox = settings.SENDS_EMAIL and isinstance(user, User) and user.email
    return bool(has_mailbox) and not mailboxes.is_confirmed(cast(User, user))


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if player is None:
        return redirect("account_login")
    context = {"player": player, "unconfirmed": awaits_confirmation(request)}
    return render(request, "accounts/home.html", context)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def email(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = EmailForm(request, initial={"email": user.email})
    if form.is_valid():
        user.email = form.cleaned_data["email"].lower()
        user.save(update_fields=["email"])
        if awaits_confirmation(request):
            mailboxes.ask_to_confirm(request, user)
        else:
            messages.success(request, _("Email saved.") if user.email else _("Email removed."))
        return redirect("account_home")
    context = {
        "form": form,
        "sends_email": settings.SENDS_EMAIL,
        "unconfirmed": awaits_confirmation(request),
    }
    return render(request, "accounts/email.html", context)


@login_required
@require_safe
def confirm_email(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    if mailboxes.confirm(user, request.GET.get("key", "")):
        messages.success(request, _("Your email is confirmed."))
    else:
        messages.warning(request, _("That link is used, too old, or for another account."))
    return redirect("account_home")


@require_safe
def export(request: HttpRequest) -> HttpResponseBase:
    player = current_player(request)
    if player is None:
        return redirect("account_login")
    if not EXPORTS.spend(player.pk):
        return render(request, "429.html", status=429)
    return StreamingHttpResponse(
        exports.as_json(player),
        content_type="application/json",
        headers={"Content-Disposition": 'attachment; filename="cooprules.json"'},
    )


@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if player is None:
        return redirect("account_login")
    admins = User.objects.filter(is_superuser=True, is_active=True).values_list("pk", flat=True)
    last_admin = list(admins[:2]) == [player.user_id]
    form = DeleteForm(request)
    if last_admin or not form.is_valid():
        return render(request, "accounts/delete.html", {"form": form, "last_admin": last_admin})
    if player.user:
        delete_account(player.user)
    else:
        erase(player)
    logout(request)
    messages.success(request, _("Your name and words have been erased. Thank you for playing."))
    return leaving_nothing(redirect("/"))
