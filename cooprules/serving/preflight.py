"""Ways of starting that would misbehave."""

import ipaddress

from django.conf import settings
from django.core.management import CommandError

from cooprules import environment
from cooprules.accounts.models import SignIn
from cooprules.accounts.rekeying import adopt_sign_ins, signed_here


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
    sign_ins = SignIn.objects.values_list("session_data", flat=True)
    if is_new:
        adopt_sign_ins()
    elif sign_ins.exists() and not any(map(signed_here, sign_ins.iterator())):
        raise CommandError(
            "This database was used with another secret key. If other workers serve it, copy their "
            f"secret-key file into {settings.DATA_DIR}, or set COOPRULES_SECRET_KEY to it. "
            "If the key is lost or is meant to change, start once with --new-key."
        )
