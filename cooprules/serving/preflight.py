"""Ways of starting that would misbehave."""

import ipaddress

from django.conf import settings
from django.core import signing
from django.core.management import CommandError

from cooprules import environment
from cooprules.accounts.models import SignIn
from cooprules.accounts.sessions import SessionStore


def check_layout(host: str, workers: int) -> None:
    if workers > 1 and not settings.REDIS_URL:
        raise CommandError(
            "Several workers need Redis to tell each other of moves. "
            "Set REDIS_URL (such as redis://localhost:6379/0), or leave out --workers."
        )
    if ipaddress.ip_address(host).is_loopback:
        return
    if settings.DEBUG:
        raise CommandError(
            "COOPRULES_DEBUG shows secrets on error pages. Unset it to serve other computers."
        )
    if settings.DOMAIN and not environment.proxies():
        raise CommandError(
            "With COOPRULES_DOMAIN, visitors come through an HTTPS proxy. "
            "Set COOPRULES_PROXIES to its address, or unset COOPRULES_DOMAIN for plain HTTP."
        )


def check_key(is_new: bool) -> None:
    """Under another key every guest would be taken for a stranger, and lose their rooms."""
    latest = SignIn.objects.order_by("-expire_date").values_list("session_data", flat=True).first()
    if latest is None:
        return
    try:
        signing.Signer(salt=SessionStore().key_salt).unsign(latest)
    except signing.BadSignature:
        if not is_new:
            raise CommandError(
                "This database was used with another secret key. Copy that site's secret-key file "
                f"into {settings.DATA_DIR}, or set COOPRULES_SECRET_KEY to it. "
                "To change the key, which signs everybody out, start once with --new-key."
            ) from None
        SignIn.objects.all().delete()
