"""Follows a user through Django's signals, so that pages, admin and commands all act alike."""

from typing import Any

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.contrib.auth.signals import user_logged_in
from django.contrib.contenttypes.models import ContentType
from django.db.models.signals import m2m_changed, post_save, pre_delete, pre_save
from django.dispatch import receiver
from django.http import HttpRequest

from cooprules.accounts import staff
from cooprules.accounts.erasure import erase
from cooprules.accounts.merging import enter_account
from cooprules.accounts.models import Player, User
from cooprules.accounts.sessions import sign_out_everywhere


@receiver(user_logged_in)
def carry_the_player(request: HttpRequest, user: User, **kwargs: Any) -> None:
    enter_account(request.session, user)


@receiver(pre_save, sender=User)
def note_what_changes(instance: Any, **kwargs: Any) -> None:
    stored = User.objects.filter(pk=instance.pk)
    instance.password_changed = stored.exclude(password=instance.password).exists()


@receiver(post_save, sender=User)
def end_sign_ins(instance: Any, **kwargs: Any) -> None:
    if instance.password_changed or not instance.is_active:
        for player in Player.objects.filter(user=instance):
            sign_out_everywhere(player)


@receiver(post_save, sender=User)
def forget_old_addresses(instance: User, **kwargs: Any) -> None:
    """allauth keeps its own copy of an address, and would go on sending reset links to it."""
    EmailAddress.objects.filter(user=instance).exclude(email__iexact=instance.email).delete()


@receiver(m2m_changed, sender=User.groups.through)
def appoint_or_dismiss(instance: Any, action: str, pk_set: set[int] | None, **kwargs: Any) -> None:
    if not action.startswith("post_"):
        return
    if isinstance(instance, User):
        staff.follow_rights([instance.pk])
        instance.refresh_from_db(fields=["is_staff"])
    else:  # A group's members changed. Clearing it names none of them.
        staff.follow_rights(pk_set or [user.pk for user in User.objects.filter(is_staff=True)])


@receiver(pre_delete, sender=User)
def erase_the_person(instance: User, **kwargs: Any) -> None:
    for player in Player.objects.filter(user=instance):
        erase(player)
    about_users = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(User))
    about_users.filter(object_id=str(instance.pk)).update(object_repr=f"#{instance.pk}")
