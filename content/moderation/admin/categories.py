"""Categories, with how each has fared at tables."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import F, Q, QuerySet
from django.db.models.functions import NullIf
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from content.categories import editing
from content.categories.forms import refusals_shown_on
from content.categories.models import COUNTS, UNSEEN, Category, CategoryList
from content.moderation import measures
from content.moderation.admin.audited import ModeratorAdmin
from content.moderation.forms import site_lists

# With fewer offers than this, a category's record is mostly luck.
ENOUGH_OFFERS = 10
TRIED = Q(offered__gte=ENOUGH_OFFERS, retired=False, hidden=False)


class Weakness(admin.SimpleListFilter):
    title = _("weakness")
    parameter_name = "weak"
    # Of two offers one is chosen, so an ordinary category is chosen about half the time.
    TESTS = {
        "passed-over": (_("Chosen under 1 time in 5"), TRIED & Q(offered__gt=F("chosen") * 5)),
        "redrawn": (_("Redrawn over 1 time in 3"), TRIED & Q(offered__lt=F("redrawn") * 3)),
        "lost": (
            _("Won under 1 time in 5"),
            TRIED & Q(chosen__gte=ENOUGH_OFFERS, chosen__gt=F("won") * 5),
        ),
        "reported": (_("Reported"), Q(reported__gt=0, retired=False, hidden=False)),
    }

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [(name, label) for name, (label, _test) in self.TESTS.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Category]) -> QuerySet[Category]:
        chosen = self.TESTS.get(self.value() or "")
        return queryset.filter(chosen[1]) if chosen else queryset


class PublicLists(admin.RelatedFieldListFilter):
    """Django's own filter would print the name of every private list."""

    def field_choices(self, field: Any, request: HttpRequest, model_admin: Any) -> list[Any]:
        public = CategoryList.objects.filter(state=CategoryList.State.PUBLIC)
        return list(public.order_by("name").values_list("pk", "name"))

    def has_output(self) -> bool:
        return True  # Or Django drops the filter that the address asks for.


class CategoryAdminForm(forms.ModelForm[Category]):
    def _post_clean(self) -> None:
        super()._post_clean()  # type: ignore[misc]
        if not self.errors:
            with refusals_shown_on(self):
                editing.refuse_twin(self.instance, self.instance.category_list)


@admin.register(Category)
class CategoryAdmin(ModeratorAdmin):
    form = CategoryAdminForm
    list_display = ["words", *COUNTS, "share_chosen"]
    list_filter = [
        Weakness,
        "kind",
        "audience",
        "retired",
        "hidden",
        ("category_list", PublicLists),
    ]
    search_fields = ["searchable"]
    ordering = ["-pk"]
    actions = ["retire", "hide", "suspend", "delete_selected"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Category]:
        """What a player has kept private is not the moderators' to read."""
        # Subqueries, not a join: SQLite would sort a join by visiting its rows in shuffled order.
        shared = CategoryList.objects.filter(
            state__in=[CategoryList.State.REVIEW, CategoryList.State.PUBLIC]
        )
        gone = CategoryList.stored.filter(state=UNSEEN)
        readable = Category.objects.filter(Q(reviewed=True) | Q(category_list__in=shared))
        readable = readable.exclude(category_list__in=gone).prefetch_related("category_list")
        # Breaks ties in a sorted column. Newest first, each row scanned would displace another.
        return readable.order_by("pk")

    def get_search_results(
        self, request: HttpRequest, queryset: Any, search_term: str
    ) -> tuple[QuerySet[Category], bool]:
        return queryset.search(search_term), False

    def get_fields(self, request: HttpRequest, obj: Category | None = None) -> list[Any]:
        record = ["author", "status", COUNTS] if obj else []
        return ["category_list", *Category.COLUMNS, *record]

    def get_readonly_fields(self, request: HttpRequest, obj: Category | None = None) -> list[str]:
        return ["category_list", "author", "status", *COUNTS] if obj else []

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        return super().formfield_for_foreignkey(db_field, request, queryset=site_lists(), **kwargs)

    def save_model(self, request: HttpRequest, obj: Category, form: Any, change: bool) -> None:
        obj.reviewed = obj.reviewed or not change
        obj.save(update_fields=Category.WRITTEN if change else None)

    def response_post_save_change(self, request: HttpRequest, obj: Category) -> Any:
        """An edit made while reading a submission returns to it."""
        entry = request.GET.get("for_entry", "")
        if entry.isascii() and entry.isdigit():
            return redirect("admin:moderation_entry_change", entry)
        return super().response_post_save_change(request, obj)

    @admin.display(description=_("category"), ordering="subject")
    def words(self, category: Category) -> str:
        return format_html(
            "{}<small>{} → {}</small><small>{} · {}</small>",
            category.subject,
            category.low,
            category.high,
            category.category_list,
            self.status(category),
        )

    @admin.display(description=_("status"))
    def status(self, category: Category) -> object:
        if category.hidden or category.retired:
            return _("Hidden") if category.hidden else _("Retired")
        return category.category_list.get_state_display() if category.reviewed else _("Unreviewed")

    @admin.display(description=_("% chosen"), ordering=F("chosen") * 100 / NullIf("offered", 0))
    def share_chosen(self, category: Category) -> int | None:
        return category.chosen * 100 // category.offered if category.offered else None

    @admin.action(description=_("Retire: stop drawing them"), permissions=["change"])
    def retire(self, request: HttpRequest, chosen: QuerySet[Category]) -> HttpResponse | None:
        return self.take_measure(request, chosen, measures.retire_category, _("Retire categories"))

    @admin.action(
        description=_("Hide: also remove them from tables and history"), permissions=["change"]
    )
    def hide(self, request: HttpRequest, chosen: QuerySet[Category]) -> HttpResponse | None:
        return self.take_measure(request, chosen, measures.hide_category, _("Hide categories"))

    @admin.action(description=_("Suspend their authors"), permissions=["change"])
    def suspend(self, request: HttpRequest, chosen: QuerySet[Category]) -> HttpResponse | None:
        return self.take_measure(
            request, chosen, measures.suspend_author, _("Suspend their authors"), "author"
        )
