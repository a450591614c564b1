from collections.abc import Callable, Iterable
from typing import Any, cast

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Model, QuerySet
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from content.categories.refusal import Refusal
from content.categories.turns import batches, turn
from content.moderation.audit import Moderator
from content.moderation.forms import ReasonForm
from content.moderation.models import Action
from cooprules.accounts.models import User
from cooprules.adminsearch import ShortSearchAdmin


def acting(request: HttpRequest, reason: str = "") -> Moderator:
    return Moderator(cast(User, request.user), reason)


def complaints(form: Form) -> str:
    return " ".join(str(error) for errors in form.errors.values() for error in errors)


class ModeratorAdmin(ShortSearchAdmin):
    """Writes to the audit log in place of Django's own, from which nobody could be erased."""

    author_field = "author_id"
    deleted_a_turn = 25
    measure_note = gettext_lazy("This can be undone from the audit log.")
    show_full_result_count = False
    list_per_page = 50

    class Media:
        css = {"all": ["moderation/admin.css"]}

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": capfirst(self.opts.verbose_name_plural)})

    def history_view(
        self, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        words = str(self.get_object(request, object_id) or "")
        return redirect(reverse("admin:moderation_action_changelist", query={"q": words}))

    def _log(self, request: HttpRequest, verb: Action.Verb, obj: Model, words: object) -> None:
        acting(request).log(verb, words, getattr(obj, self.author_field), obj.pk)

    def log_addition(self, request: HttpRequest, obj: Model, message: Any) -> Any:
        self._log(request, Action.Verb.ADD, obj, obj)

    def log_change(self, request: HttpRequest, obj: Model, message: Any) -> Any:
        if message:
            self._log(request, Action.Verb.EDIT, obj, f"{obj}. {message}")

    def log_deletions(self, request: HttpRequest, queryset: Iterable[Model]) -> Any:
        for obj in queryset:
            self._log(request, Action.Verb.DELETE, obj, obj)

    def construct_change_message(
        self, request: HttpRequest, form: Any, *args: Any, **kwargs: Any
    ) -> Any:
        return "; ".join(
            f"{form[name].label}: {form[name].initial} ⇒ {form.cleaned_data[name]}"
            for name in form.changed_data
        )

    def confirmation(
        self,
        request: HttpRequest,
        chosen: QuerySet[Any],
        title: StrOrPromise,
        note: StrOrPromise,
        form: Form,
    ) -> HttpResponse:
        context = {
            **self.admin_site.each_context(request),
            "title": title,
            "note": note,
            "opts": self.opts,
            "form": form,
            "count": chosen.count(),
            "sample": chosen[:20],
            "ticked": request.POST.getlist("_selected_action"),
        }
        return render(request, "admin/moderation/measure.html", context)

    def take_measure(
        self,
        request: HttpRequest,
        chosen: QuerySet[Any],
        measure: Callable[[Moderator, Any], None],
        title: StrOrPromise,
        key: str = "pk",
    ) -> HttpResponse | None:
        """Ask for a reason, then apply the measure to each chosen row's `key`."""
        form = ReasonForm(request.POST if "confirmed" in request.POST else None)
        if not form.is_valid():
            return self.confirmation(request, chosen, title, self.measure_note, form)
        by, refused = acting(request, form.cleaned_data["reason"]), set()
        keys = set(chosen.values_list(key, flat=True))
        for each in keys:
            try:
                with turn():
                    measure(by, each)
            except Refusal as refusal:
                refused.add(each)
                messages.error(request, str(refusal))
        if keys - refused:
            messages.success(request, _("Done. It can be undone from the audit log."))
        return None

    @admin.action(description=gettext_lazy("Delete them for good"), permissions=["delete"])
    def delete_selected(self, request: HttpRequest, chosen: QuerySet[Any]) -> HttpResponse | None:
        """In place of Django's, which lists every row and deletes them all in one transaction."""
        if "confirmed" not in request.POST:
            title = _("Delete %(things)s") % {"things": self.opts.verbose_name_plural}
            return self.confirmation(request, chosen, title, _("This cannot be undone."), Form())
        for keys in batches(list(chosen.values_list("pk", flat=True)), self.deleted_a_turn):
            rows = self.model.objects.filter(pk__in=keys)
            with turn(), transaction.atomic():
                self.log_deletions(request, rows)
                self.delete_queryset(request, rows)
        messages.success(request, _("Deleted."))
        return None
