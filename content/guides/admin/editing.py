"""What editing any text has in common: revisions, a preview, and no silent overwriting."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django import forms
from django.contrib import admin
from django.db import models, transaction
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from reversion.admin import VersionAdmin

from content.guides import pages
from content.guides.admin.conflicts import TextForm
from content.guides.models import Guide, Part, Text, Twist


class Previewed(Exception):
    """Carries the page out of the transaction, which undoes the save that it shows."""

    def __init__(self, page: HttpResponse) -> None:
        self.page = page


class TextAdmin(VersionAdmin, admin.ModelAdmin[Any]):  # type: ignore[misc]
    form = TextForm
    change_form_template = "guides/admin/change_form.html"
    history_latest_first = True
    prepopulated_fields = {"slug": ["name"]}
    formfield_overrides = {models.TextField: {"widget": forms.Textarea({"rows": 18})}}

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

    def editing(
        self, view: Callable[[], HttpResponse], request: HttpRequest, object_id: str | None
    ) -> HttpResponse:
        try:
            with transaction.atomic():
                if object_id and (text := self.get_object(request, object_id)):
                    # The lock makes a second editor's save wait, and then see this one's.
                    locked = self.model.objects.select_for_update().filter(pk=text.pk)
                    request.stored_text = locked.first()  # type: ignore[attr-defined]
                return view()
        except Previewed as previewed:
            return previewed.page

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
        super().save_model(request, obj, form, change)
        if "_preview" in request.POST:
            page = pages.twists_page if isinstance(obj, Twist) else pages.guide_page
            guide = obj if isinstance(obj, Guide) else obj.guide
            raise Previewed(page(request, guide, preview=True))

    def recover_view(self, request: HttpRequest, version_id: str) -> HttpResponse:
        return self.editing(partial(super().recover_view, request, version_id), request, None)

    def construct_change_message(
        self, request: HttpRequest, form: Any, formsets: Any, add: bool = False
    ) -> Any:
        form.changed_data = [name for name in form.changed_data if name != "based_on"]
        return super().construct_change_message(request, form, formsets, add)
