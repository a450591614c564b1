"""The site's lists, and those that players have published or submitted."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from content.categories import editing, exporting, hauling
from content.categories.importing.steps import import_step
from content.categories.models import Category, CategoryList
from content.moderation import measures
from content.moderation.admin.audited import ModeratorAdmin, acting
from content.moderation.models import Action

State = CategoryList.State


@admin.register(CategoryList)
class ListAdmin(ModeratorAdmin):
    author_field = "owner_id"
    deleted_a_turn = 1
    measure_note = _(
        "This can be undone from the audit log. A retired list's owner sees your reason."
    )
    list_display = ["name", "state", "language", "owner", "contents"]
    list_select_related = ["owner__user"]
    list_filter = ["state"]
    search_fields = ["name", "slug"]
    actions = ["retire", "suspend", "delete_selected"]
    ordering = ["pk"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[CategoryList]:
        return CategoryList.objects.filter(Q(owner=None) | ~Q(state=State.PRIVATE)).order_by("pk")

    def get_fields(self, request: HttpRequest, obj: CategoryList | None = None) -> list[Any]:
        return [*editing.DETAILS, "slug", *(["owner", "state", "contents"] if obj else [])]

    def get_readonly_fields(
        self, request: HttpRequest, obj: CategoryList | None = None
    ) -> list[str]:
        return ["slug", "owner", "state", "contents"] if obj else []

    def get_prepopulated_fields(self, request: HttpRequest, obj: CategoryList | None = None) -> Any:
        return {} if obj else {"slug": ["name"]}

    def get_view_on_site_url(self, obj: CategoryList | None = None) -> str | None:
        return obj.get_absolute_url() if obj and obj.state == State.PUBLIC else None

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django would list every category, and a retired list's may be private."""
        return [str(each) for each in objs], {self.opts.verbose_name_plural: len(objs)}, set(), []

    def save_model(self, request: HttpRequest, obj: CategoryList, form: Any, change: bool) -> None:
        obj.state = obj.state if change else State.PUBLIC
        obj.save(update_fields=form.changed_data if change else None)

    def delete_model(self, request: HttpRequest, obj: CategoryList) -> None:
        hauling.delete_list(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[CategoryList]) -> None:
        for each in queryset:
            hauling.delete_list(each)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view
        return [
            path("<int:pk>/import/", view(self.import_view), name="categories_import"),
            path("<int:pk>/export/", view(self.export_view), name="categories_export"),
            *super().get_urls(),
        ]

    @admin.display(description=_("categories"))
    def contents(self, category_list: CategoryList) -> str:
        categories = reverse("admin:categories_category_changelist")
        links = format_html(
            '<a href="{}?category_list__id__exact={}">{}</a> · <a href="{}">{}</a>',
            categories,
            category_list.pk,
            _("Show"),
            reverse("admin:categories_export", args=[category_list.pk]),
            _("Export"),
        )
        if category_list.owner_id:
            return links
        address = reverse("admin:categories_import", args=[category_list.pk])
        return format_html('{} · <a href="{}">{}</a>', links, address, _("Import"))

    def import_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not request.user.has_perm("categories.add_category"):
            raise PermissionDenied
        into = get_object_or_404(CategoryList, pk=pk, owner=None)

        def record(added: int) -> None:
            acting(request).log(Action.Verb.IMPORT, f"{into} (+{added})", None, pk)

        step = import_step(request, into, record)
        if step is None:
            return redirect("admin:categories_categorylist_change", pk)
        title = _("Import into %(list)s") % {"list": into}
        context = {
            **self.admin_site.each_context(request),
            **step,
            "title": title,
            "opts": self.opts,
        }
        return render(request, "admin/moderation/import.html", context)

    def export_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        found = get_object_or_404(self.get_queryset(request), pk=pk)
        readable = self.admin_site.get_model_admin(Category).get_queryset(request)
        return exporting.download(found, found.categories.in_use() & readable)

    @admin.action(description=_("Retire: withdraw them from every room"), permissions=["change"])
    def retire(self, request: HttpRequest, chosen: QuerySet[CategoryList]) -> HttpResponse | None:
        return self.take_measure(request, chosen, measures.retire_list, _("Retire lists"))

    @admin.action(description=_("Suspend their owners"), permissions=["change"])
    def suspend(self, request: HttpRequest, chosen: QuerySet[CategoryList]) -> HttpResponse | None:
        return self.take_measure(
            request, chosen, measures.suspend_author, _("Suspend their owners"), "owner"
        )
