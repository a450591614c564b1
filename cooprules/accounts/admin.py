from typing import Any

from allauth.account.admin import EmailAddressAdmin  # noqa: F401  Registers what is removed below.
from allauth.account.models import EmailAddress
from django.contrib import admin
from django.contrib.auth import admin as auth
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from cooprules.accounts import suspension
from cooprules.accounts.models import Player, User

admin.site.unregister(EmailAddress)


@admin.register(User)
class UserAdmin(auth.UserAdmin[User]):
    """Whoever can edit users can make an admin, so only admins can."""

    list_display = ["username", "email", "is_active", "suspended", "is_staff", "last_login"]
    list_select_related = ["player"]
    actions = ["suspend", "reinstate"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.is_superuser

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_superuser

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_superuser

    @admin.display(boolean=True, description=_("suspended"))
    def suspended(self, user: User) -> bool:
        return hasattr(user, "player") and user.player.suspended_at is not None

    @admin.action(description=_("Suspend the selected users"), permissions=["change"])
    def suspend(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users.exclude(username=request.user.get_username()):
            suspension.suspend(Player.objects.get_or_create(user=user)[0])
            self.log_change(request, user, "Suspended.")

    @admin.action(description=_("Reinstate the selected users"), permissions=["change"])
    def reinstate(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users.filter(player__suspended_at__isnull=False):
            suspension.reinstate(user.player)
            self.log_change(request, user, "Reinstated.")
