"""Rate limits that every worker shares, counted in the database cache."""

import ipaddress
import time
from dataclasses import dataclass

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest


def scaled(count: float) -> int:
    return max(1, round(count * settings.RATE_LIMIT_SCALE))


def subscriber(remote: str) -> str:
    """What a limit by address counts. One IPv6 subscriber has a whole /64."""
    try:
        ip = ipaddress.IPv6Address(remote)
    except ValueError:
        return remote
    return str(ip.ipv4_mapped or ipaddress.IPv6Network((int(ip), 64), strict=False))


def address(request: HttpRequest) -> str:
    return subscriber(request.META.get("REMOTE_ADDR", ""))


@dataclass(frozen=True)
class Limit:
    name: str
    count: int
    seconds: int

    def _key(self, who: object) -> str:
        return f"limit:{self.name}:{who}:{int(time.time() // self.seconds)}"

    def reached(self, who: object) -> bool:
        return bool(cache.get(self._key(who), 0) >= scaled(self.count))

    def spend(self, who: object) -> bool:
        """Count one use. False means that the limit was already reached."""
        key = self._key(who)
        used = cache.get(key, 0)
        if used >= scaled(self.count):
            return False
        cache.set(key, used + 1, self.seconds)
        return True
