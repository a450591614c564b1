"""What editing any text has in common: revisions, a preview, and no silent overwriting."""

from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import partial
from typing import Any

from django import forms
from django.db import models, transaction
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from reversion.admin import VersionAdmin
from reversion.errors import RevertError
from reversion.models import Version

from content.guides import pages
from content.guides.admin.conflicts import TextForm
from content.guides.models import Guide, Part, Text
from cooprules.adminsearch import ShortSearchAdmin


class Previewed(Exception):
    """Carries a valid, unsaved text out of the transaction, to be shown with no lock held."""

    def __init__(self, text: Guide | Part) -> None:
        self.text = text


class TextAdmin(VersionAdmin, ShortSearchAdmin):  # type: ignore[misc]
    form = TextForm
    change_form_template = "guides/admin/change_form.html"
    history_latest_first = True
    prepopulated_fields = {"slug": ["name"]}
    formfield_overrides = {models.TextField: {"widget": forms.Textarea({"rows": 14})}}

    class Media:
        css = {"all": ["guides/admin.css"]}

    def view_on_site(self, text: Text) -> str:
        path, mark, anchor = text.get_absolute_url().partition("#")
        return f"{path}?preview{mark}{anchor}"

    def text_form(self) -> type[TextForm]:
        return TextForm

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kw: Any
    ) -> Any:
        form: Any = super().get_form(request, obj, change, **{**kw, "form": self.text_form()})
        form.stored = getattr(request, "stored_text", None)
        form.deleted_meanwhile = getattr(request, "deleted_meanwhile", False)
        return form

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        old = getattr(request, "old_text", None)
        return old or super().get_object(request, object_id, from_field)

    def create_revision(self, request: HttpRequest) -> Any:
        """On SQLite a transaction takes the one write lock, so reading a page begins none."""
        return super().create_revision(request) if request.method == "POST" else nullcontext()

    def editing(
        self, view: Callable[[], HttpResponse], request: HttpRequest, object_id: str | None
    ) -> HttpResponse:
        saving = request.method == "POST"
        try:
            with transaction.atomic() if saving else nullcontext():
                text = self.get_object(request, object_id) if object_id else None
                if text and saving:
                    # The lock makes a second editor's save wait, and then see this one's.
                    text = self.model.objects.select_for_update().filter(pk=text.pk).first()
                request.stored_text = text  # type: ignore[attr-defined]
                return view()
        except Previewed as previewed:
            return pages.unsaved_page(request, previewed.text)

    def _reversion_revisionform_view(
        self, request: HttpRequest, version: Version, template_name: Any, extra_context: Any = None
    ) -> Any:
        """To show an old version, the library would restore it, render it and roll back."""
        old = None
        with suppress(RevertError):  # The library explains a version that cannot be read.
            old = self.model(**version.field_dict)
        orphan = isinstance(old, Part) and not Guide.objects.filter(pk=old.guide_id).exists()
        if request.method == "POST" or not old or orphan or not self.has_add_permission(request):
            return super()._reversion_revisionform_view(
                request, version, template_name, extra_context
            )
        request.old_text = old  # type: ignore[attr-defined]
        page: Any = self.changeform_view(request, version.object_id, request.path, extra_context)
        page.template_name = template_name
        return page

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return self.editing(partial(super().add_view, request, *args, **kwargs), request, None)

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if request.method == "POST" and not self.get_object(request, object_id):
            # The admin would redirect, and drop what was typed.
            request.deleted_meanwhile = True  # type: ignore[attr-defined]
            return self.add_view(request, reverse(f"admin:guides_{self.opts.model_name}_add"))
        view = partial(super().change_view, request, object_id, *args, **kwargs)
        return self.editing(view, request, object_id)

    def revision_view(self, request: HttpRequest, object_id: str, version_id: str) -> HttpResponse:
        view = partial(super().revision_view, request, object_id, version_id)
        return self.editing(view, request, object_id)

    def save_model(self, request: HttpRequest, obj: Guide | Part, form: Any, change: bool) -> None:
        if "_preview" in request.POST:
            raise Previewed(obj)
        super().save_model(request, obj, form, change)

    def recover_view(self, request: HttpRequest, version_id: str) -> HttpResponse:
        return self.editing(partial(super().recover_view, request, version_id), request, None)

    def construct_change_message(
        self, request: HttpRequest, form: Any, formsets: Any, add: bool = False
    ) -> Any:
        form.changed_data = [name for name in form.changed_data if name != "based_on"]
        return super().construct_change_message(request, form, formsets, add)
