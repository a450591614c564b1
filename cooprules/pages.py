"""Serves Django's pages from a small, fixed pool of threads.

Django's own ASGI handler hops threads at each middleware, and starts a thread a request.
"""

from collections.abc import Awaitable, Callable, MutableMapping
from typing import Any

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.utils.http import parse_header_parameters
from servestatic import ServeStaticASGI

from cooprules import assets

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

THREADS = 6
TEXT = b"text/plain; charset=utf-8"


async def read_body(receive: Receive, limit: int) -> bytes | None:
    """The whole request body, or None if it passes the limit or the client has left."""
    body = bytearray()
    while True:
        message = await receive()
        body += message.get("body", b"")
        if message["type"] != "http.request" or len(body) > limit:
            return None
        if not message.get("more_body"):
            return bytes(body)


async def respond(send: Send, status: int, content_type: bytes, body: bytes) -> None:
    headers = [
        (b"content-type", content_type),
        (b"content-length", b"%d" % len(body)),
        (b"cache-control", b"no-store"),
        (b"x-content-type-options", b"nosniff"),
    ]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})


def application() -> Any:
    django_pages: Any = WSGIMiddleware(WSGIHandler(), workers=THREADS)  # type: ignore[arg-type]

    async def pages(scope: Message, receive: Receive, send: Send) -> None:
        # The body is read here, on the event loop, so that a slow upload holds no thread.
        body = await read_body(receive, settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
        if body is None:
            reason = b"That is too much to send at once. Files may be up to 5 MB."
            await respond(send, 413, TEXT, reason)
            return

        try:  # Django reads this header outside its own handling of errors.
            content_types = (value for name, value in scope["headers"] if name == b"content-type")
            parse_header_parameters(b",".join(content_types).decode("latin-1"))
        except (ValueError, LookupError):
            await respond(send, 400, TEXT, b"Unreadable Content-Type.")
            return

        async def replay() -> Message:
            return {"type": "http.request", "body": body}

        headers = [pair for pair in scope["headers"] if pair[0] != b"content-length"]
        headers.append((b"content-length", b"%d" % len(body)))
        await django_pages({**scope, "headers": headers}, replay, send)

    return ServeStaticASGI(
        pages,
        root=assets.collected(),
        prefix=settings.STATIC_URL,
        immutable_file_test=lambda path, url: True,
    )
