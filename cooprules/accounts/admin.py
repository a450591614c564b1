from typing import Any

from allauth.account.admin import EmailAddressAdmin  # noqa: F401  Registers what is removed below.
from allauth.account.models import EmailAddress
from django import forms
from django.contrib import admin
from django.contrib.auth import admin as auth
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import Group
from django.db.models import ManyToManyField, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from cooprules.accounts import staff, suspension
from cooprules.accounts.erasure import delete_account
from cooprules.accounts.models import Player, User
from cooprules.adminsearch import ShortSearchAdmin

admin.site.unregister([EmailAddress, Group])


@admin.register(Group)
class GroupAdmin(ShortSearchAdmin, auth.GroupAdmin):
    pass


@admin.register(User)
class UserAdmin(ShortSearchAdmin, auth.UserAdmin[User]):
    """Whoever can edit users can make an admin, so only admins can."""

    list_display = ["username", "roles", "standing", "email", "last_login"]
    list_filter = ["groups", "is_superuser", "is_active"]
    list_select_related = ["player"]
    actions = ["suspend", "reinstate"]
    readonly_fields = ["last_login", "date_joined"]
    filter_horizontal = []
    formfield_overrides = {ManyToManyField: {"widget": forms.CheckboxSelectMultiple}}
    fieldsets = [
        (None, {"fields": ["username", "password", "email", "is_active"]}),
        (_("Roles"), {"fields": ["groups", "is_superuser"]}),
        (_("Dates"), {"fields": ["last_login", "date_joined"]}),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).prefetch_related("groups")

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        # Hashed before the admin's transaction begins: on SQLite, every room waits for that.
        if request.method == "POST" and self.has_add_permission(request):
            request.hashed = make_password(request.POST.get("password1"))  # type: ignore[attr-defined]
        return super().add_view(request, *args, **kwargs)

    def save_form(self, request: HttpRequest, form: Any, change: bool) -> Any:
        if change or not form.cleaned_data["set_usable_password"]:
            return super().save_form(request, form, change)
        user = forms.ModelForm.save(form, commit=False)
        user.password = request.hashed  # type: ignore[attr-defined]
        return user

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        staff.follow_rights([form.instance.pk])

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> Any:
        """Django's own, without its transaction."""
        return self._delete_view(request, object_id, extra_context)  # type: ignore[attr-defined]

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        delete_account(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            delete_account(user)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.is_superuser

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_superuser

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_superuser

    @admin.display(description=_("roles"))
    def roles(self, user: User) -> str:
        names = [group.name for group in user.groups.all()]
        return ", ".join([gettext("Admin"), *names] if user.is_superuser else names)

    @admin.display(description=_("standing"))
    def standing(self, user: User) -> str:
        if hasattr(user, "player") and user.player.suspended_at:
            return gettext("Suspended")
        return gettext("Active") if user.is_active else gettext("Switched off")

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
