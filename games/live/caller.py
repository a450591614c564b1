"""What a socket's or a poll's ASGI scope says about who is calling."""

from collections.abc import Callable
from urllib.parse import parse_qs

from django.conf import settings
from django.http.cookie import parse_cookie

from cooprules.pages import Message
from cooprules.ratelimit import subscriber
from games.live.room import LiveRoom
from games.live.viewers import Viewer
from games.live.worker import Worker


def header(scope: Message, name: bytes) -> str:
    return b"; ".join(value for key, value in scope["headers"] if key == name).decode("latin-1")


def parameter(scope: Message, name: str) -> str | None:
    values = parse_qs(scope["query_string"].decode("latin-1")).get(name)
    return values[-1] if values else None


async def admit(scope: Message, wake: Callable[[], None] = lambda: None) -> tuple[LiveRoom, Viewer]:
    session = parse_cookie(header(scope, b"cookie")).get(settings.SESSION_COOKIE_NAME, "")
    address = subscriber((scope.get("client") or [""])[0])
    live, player = await Worker.get().admit(scope["url_route"]["kwargs"]["code"], session, address)
    return live, Viewer(session, player, parameter(scope, "screen") == "1", wake)
