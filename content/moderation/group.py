"""The Moderators group, made once so that a site's changes to it last."""

from typing import Any

from django.apps import apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db import connection, transaction

from content.starter.ledger import first_time
from content.starter.models import Loaded

NAME = "Moderators"
APPS = ("categories", "moderation")
RIGHTS = (
    "change_entry",
    "view_action",
    *(
        f"{verb}_{model}"
        for verb in ("view", "add", "change")
        for model in ("category", "categorylist")
    ),
)


def create_group(**kwargs: Any) -> None:
    tables = connection.introspection.table_names()
    if not {Loaded._meta.db_table, "moderation_entry"}.issubset(tables):
        return  # Only some apps were migrated.
    with transaction.atomic():
        if not first_time([f"group:{NAME}"]):
            return
        for label in APPS:  # Django's own receiver may not have run yet.
            create_permissions(apps.get_app_config(label), verbosity=0)
        rights = Permission.objects.filter(content_type__app_label__in=APPS, codename__in=RIGHTS)
        Group.objects.get_or_create(name=NAME)[0].permissions.add(*rights)
