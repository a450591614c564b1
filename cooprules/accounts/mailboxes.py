"""An email address gets reset links only once its account's owner has shown that they read it."""

import hashlib
import logging

from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext as _

from cooprules.accounts.models import User
from cooprules.ratelimit import Limit, address

log = logging.getLogger(__name__)

LETTERS_TO = Limit("confirmations-to", 5, 60 * 60)
LETTERS_FROM = Limit("confirmations-from", 200, 60 * 60)


def is_confirmed(user: User) -> bool:
    found = EmailAddress.objects.filter(user=user, email=user.email.lower(), verified=True)
    return bool(found.exists())


def unsent(fault: OSError) -> str:
    """Logs it for whoever runs the site, and words it for the visitor."""
    log.error("An email could not be sent. Check EMAIL_URL. %r", fault)
    return _("The email could not be sent. Try again later.")


def ask_to_confirm(request: HttpRequest, user: User) -> None:
    mailbox = user.email.lower()
    counted = hashlib.sha256(mailbox.encode()).hexdigest()
    if not (LETTERS_FROM.spend(address(request)) and LETTERS_TO.spend(counted)):
        messages.warning(request, _("Too many emails were asked for. Try again in an hour."))
        return
    try:
        EmailAddress.objects.add_email(request, user, mailbox).send_confirmation(request)
    except OSError as fault:
        messages.warning(request, unsent(fault))
    else:
        news = _("To confirm your email, open the link that we sent to %(mailbox)s.")
        messages.success(request, news % {"mailbox": mailbox})


def confirm(user: User, key: str) -> bool:
    """It takes the account's sign-in too, or a mistyped address would hand it to a stranger."""
    link = EmailConfirmationHMAC.from_key(key)
    if link is None or link.email_address.user_id != user.pk:
        return False
    return bool(link.email_address.set_verified())
