"""What every request does for the person who makes it."""

import time
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from cooprules.accounts import guessing
from cooprules.accounts.identity import current_player
from cooprules.accounts.sessions import PLAYER
from cooprules.accounts.suspension import Suspended

RENEWED = "renewed"
DAY = 24 * 60 * 60
OPEN_WHILE_SUSPENDED = {
    "account_login",
    "account_logout",
    "account_change_password",
    "account_reset_password",
    "account_reset_password_from_key",
    "account_delete",
    "admin:logout",
}


class SignInMiddleware(MiddlewareMixin):
    """Renews a sign-in once a day, and keeps its pages out of the browser's cache."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session = request.session
        if not session.accessed or PLAYER not in session:
            return response
        add_never_cache_headers(response)
        # Saving a session is what gives both its row and its cookie a new year.
        today = int(time.time() // DAY)
        if session.get(RENEWED) != today:
            session[RENEWED] = today
        # An account's key changes only when its password has just been given or chosen.
        new_key = session.session_key != request.COOKIES.get(settings.SESSION_COOKIE_NAME)
        if new_key and request.user.is_authenticated:
            guessing.remember_browser(response, request.user)
        return response


class SuspensionMiddleware(MiddlewareMixin):
    """Refuses whatever a suspended player tries to change, and tells them why."""

    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], *arguments: Any
    ) -> HttpResponse | None:
        match = request.resolver_match
        if request.method in ("GET", "HEAD") or (match and match.view_name in OPEN_WHILE_SUSPENDED):
            return None
        player = current_player(request)
        return refuse(request, Suspended()) if player and player.suspended_at else None

    def process_exception(self, request: HttpRequest, fault: Exception) -> HttpResponse | None:
        return refuse(request, fault) if isinstance(fault, Suspended) else None


def refuse(request: HttpRequest, reason: Suspended) -> HttpResponse:
    if request.path.startswith("/api/"):
        refusal = {"type": "refused", "id": None, "code": "suspended", "message": str(reason)}
        return JsonResponse(refusal, status=403)
    return render(request, "accounts/suspended.html", {"reason": reason}, status=403)
