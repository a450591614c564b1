"""The editors' pages. Each text has its own form and history, so a restore touches no other."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from content.guides import registry
from content.guides.admin.conflicts import TextForm
from content.guides.admin.editing import TextAdmin
from content.guides.admin.options import field_name, option_fields, twist_form
from content.guides.models import Guide, Question, Section, Twist

ORIGIN: Any = (_("Origin label"), {"fields": ["origin", "origin_note"]})
PUBLISHING: Any = (_("Publishing"), {"fields": ["published", "position", "based_on"]})


@admin.register(Guide)
class GuideAdmin(TextAdmin):
    list_display = ["name", "published", "has_table", "position", "updated_at"]
    search_fields = ["name", "summary"]
    readonly_fields = ["outline"]
    fieldsets = [
        (None, {"fields": ["name", "slug", "summary", "cover", "outline"]}),
        (
            _("Players and time"),
            {"fields": ["min_players", "max_players", "players_note", "minutes"]},
        ),
        (_("Ideas & Twists"), {"fields": ["twists_intro"]}),
        PUBLISHING,
    ]

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kw: Any
    ) -> Any:
        form = super().get_form(request, obj, change, **kw)
        if obj and obj.playable and (slug := form.base_fields.get("slug")):
            slug.disabled = True
            slug.help_text = _("The live table finds its guide by this, so it cannot change.")
        return form

    @admin.display(description=_("live table"), boolean=True)
    def has_table(self, guide: Guide) -> bool:
        return guide.playable

    @admin.display(description=_("contents"))
    def outline(self, guide: Guide) -> str:
        if guide.pk is None:
            return str(_("Save the guide, then add its sections, questions and twists."))
        groups = [
            {
                "name": parts.model._meta.verbose_name_plural,
                "url": reverse(f"admin:guides_{parts.model._meta.model_name}_changelist"),
                "parts": parts.all(),
            }
            for parts in (guide.sections, guide.questions, guide.twists)
        ]
        return render_to_string("guides/admin/outline.html", {"guide": guide, "groups": groups})


class PartAdmin(TextAdmin):
    list_display = ["name", "guide", "published", "origin", "position", "updated_at"]
    list_filter = ["guide", "published", "origin"]
    search_fields = ["name", "body"]
    ordering = ["guide", "position", "pk"]

    def get_queryset(self, request: HttpRequest) -> Any:
        # The join also stops a part from being recovered while its guide is still deleted.
        return super().get_queryset(request).select_related("guide")

    def formfield_for_dbfield(self, db_field: Any, request: Any, **kwargs: Any) -> Any:
        if db_field.name == "guide":  # Without the admin's three icons for editing guides.
            return db_field.formfield(**kwargs)
        return super().formfield_for_dbfield(db_field, request, **kwargs)


@admin.register(Section)
class SectionAdmin(PartAdmin):
    fieldsets = [(None, {"fields": ["guide", "name", "slug", "kind", "body"]}), ORIGIN, PUBLISHING]


@admin.register(Question)
class QuestionAdmin(PartAdmin):
    fieldsets = [(None, {"fields": ["guide", "name", "slug", "body"]}), ORIGIN, PUBLISHING]

    def formfield_for_dbfield(self, db_field: Any, request: Any, **kwargs: Any) -> Any:
        if label := {"name": _("Question"), "body": _("Answer")}.get(db_field.name):
            kwargs["label"] = label
        return super().formfield_for_dbfield(db_field, request, **kwargs)


@admin.register(Twist)
class TwistAdmin(PartAdmin):
    class Media:
        js = ["guides/twist-options.js"]

    def text_form(self) -> type[TextForm]:
        return twist_form()

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        text = (None, {"fields": ["guide", "name", "slug", "summary", "body"]})
        if obj and not self.has_change_permission(request, obj):
            return [text, ORIGIN, (_("Publishing"), {"fields": ["published", "position"]})]
        options = [
            (
                _("Options for %(game)s") % {"game": guide.name},
                {
                    "fields": [field_name(guide.slug, name) for name in option_fields(guide.slug)],
                    "classes": ["options", f"for-guide-{guide.pk}"],
                    "description": _(
                        "Fill in only what the twist changes. A twist that changes nothing "
                        "is table etiquette: rooms show it as a reminder."
                    ),
                },
            )
            for guide in Guide.objects.filter(slug__in=registry.schemas)
        ]
        return [text, ORIGIN, *options, PUBLISHING]
