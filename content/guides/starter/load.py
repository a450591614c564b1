"""Loads each starter item once, so an upgrade overwrites no edit and brings nothing back."""

from typing import Any

import reversion
from django.apps import AppConfig
from django.apps import apps as installed
from django.apps.registry import Apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db import transaction

from content.guides.models import Guide, Question, Section, Text, Twist
from content.guides.starter import starter_guides
from content.starter.ledger import first_time

EDITORS = "Editors"
PARTS: dict[str, type[Section | Question | Twist]] = {
    "sections": Section,
    "questions": Question,
    "twists": Twist,
}
NEEDED_APPS = {"auth", "guides", "reversion", "starter"}


def after_migrate(app_config: AppConfig, apps: Apps = installed, **kwargs: Any) -> None:
    if NEEDED_APPS - {config.label for config in apps.get_app_configs()}:
        return  # Only some of the tables were migrated.
    with transaction.atomic():
        create_permissions(app_config, verbosity=0)  # Django's own receiver runs after this one.
        load_editors()
        for slug, starter in starter_guides().items():
            load_guide(slug, starter)


def load_editors() -> None:
    rights = Permission.objects.filter(content_type__app_label="guides")
    by_key = {f"editors/{right.codename}": right for right in rights}
    new = first_time(["editors", *by_key])
    if "editors" in new:
        Group.objects.get_or_create(name=EDITORS)
    if group := Group.objects.filter(name=EDITORS).first():
        group.permissions.add(*(right for key, right in by_key.items() if key in new))


def load_guide(slug: str, starter: dict[str, Any]) -> None:
    guide_key = f"guides/{slug}"
    parts = {
        f"{guide_key}/{name}/{part_slug}": (model, {"slug": part_slug, "position": 10 * n, **part})
        for name, model in PARTS.items()
        for n, (part_slug, part) in enumerate(starter.get(name, {}).items(), start=1)
    }
    new = first_time([guide_key, *parts])
    guide = Guide.objects.filter(slug=slug).first()
    if guide_key in new:
        if guide:
            return  # An editor wrote their own guide to this game first.
        guide = Guide(slug=slug, **starter["guide"])
        publish(guide)
    if guide is None:
        return
    for key, (model, fields) in parts.items():
        if key in new and not model.objects.filter(guide=guide, slug=fields["slug"]).exists():
            publish(model(guide=guide, **fields))


def publish(text: Text) -> None:
    """Save it with a first revision, so that editors can always go back to the original."""
    text.published = True
    with reversion.create_revision(atomic=False):
        text.save()
        reversion.set_comment("Starter content")
