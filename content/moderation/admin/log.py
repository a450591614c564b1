"""The audit log: read-only, with a button to undo a measure."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path, reverse
from django.utils.decorators import method_decorator
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from content.categories.refusal import Refusal
from content.moderation import measures
from content.moderation.admin.audited import ModeratorAdmin, acting
from content.moderation.models import Action


@admin.register(Action)
class LogAdmin(ModeratorAdmin):
    list_display = ["at", "moderator", "verb", "words", "author", "reason", "undo"]
    list_display_links = None
    list_select_related = ["moderator", "author__user"]
    list_filter = ["verb", "undone"]
    search_fields = ["words", "reason", "moderator__username", "author__user__username"]
    fields = ["at", "moderator", "verb", "words", "author", "reason", "undone"]
    actions = None
    empty_value_display = ""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.undo_view)
        return [path("<int:pk>/undo/", view, name="moderation_undo"), *super().get_urls()]

    @admin.display(description=_("undo"))
    def undo(self, action: Action) -> object:
        if action.undone:
            return _("Undone")
        if action.verb not in measures.REVERSALS:
            return ""
        address = reverse("admin:moderation_undo", args=[action.pk])
        # The table stands inside the admin's own form, which carries the CSRF token.
        return format_html('<button class="button" formaction="{}">{}</button>', address, _("Undo"))

    @method_decorator(require_POST)
    def undo_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not request.user.has_perm("moderation.change_entry"):
            raise PermissionDenied
        try:
            measures.undo(acting(request), get_object_or_404(Action, pk=pk))
            messages.success(request, _("Undone."))
        except Refusal as refusal:
            messages.error(request, str(refusal))
        return redirect("admin:moderation_action_changelist")
