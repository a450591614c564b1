"""Who may open the admin: whoever has been given something to do there."""

from collections.abc import Collection

from django.db.models import Exists, OuterRef, Q

from cooprules.accounts.models import User


def follow_rights(user_ids: Collection[int]) -> None:
    """Sets `is_staff`, so that joining a group is all that appointing someone takes."""
    with_rights = User.objects.filter(
        Q(is_superuser=True) | Q(groups__isnull=False) | Q(user_permissions__isnull=False)
    )
    User.objects.filter(pk__in=user_ids).update(
        is_staff=Exists(with_rights.filter(pk=OuterRef("pk")))
    )
