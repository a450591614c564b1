"""A room over plain HTTP: the socket's twin, on the event loop, so a waiting poll is cheap."""

import asyncio
from contextlib import suppress
from io import BytesIO
from typing import Any

from django.core.handlers.asgi import ASGIRequest
from django.http import HttpResponse
from django.middleware.csrf import CsrfViewMiddleware

from cooprules.pages import Message, Receive, Send, read_body, respond
from games.live import caller, door, telling
from games.live.room import LiveRoom
from games.live.viewers import Viewer
from games.rules.refusal import Refused, gettext_noop
from games.rules.room import commands

POLL_SECONDS = 25


class CsrfCheck(CsrfViewMiddleware):
    def _reject(self, request: Any, reason: str) -> Any:
        message = gettext_noop("That request failed the CSRF check: %(reason)s")
        raise Refused("csrf", message, reason=reason)


csrf = CsrfCheck(lambda request: HttpResponse())


async def answer(send: Send, status: int, json: bytes) -> None:
    await respond(send, status, b"application/json", json)


def require(scope: Message, method: str) -> None:
    if scope["method"] != method:
        raise Refused("wrong_method", gettext_noop("Use %(method)s here."), method=method)


def number(scope: Message, name: str) -> int | None:
    given = caller.parameter(scope, name)
    if given is not None and not (given.isascii() and given.isdecimal() and len(given) < 20):
        raise Refused("malformed", gettext_noop("“%(field)s” must be a whole number."), field=name)
    return None if given is None else int(given)


async def view(scope: Message, receive: Receive, send: Send) -> None:
    try:
        require(scope, "GET")
        after, presence = number(scope, "after"), number(scope, "presence")
        news = asyncio.Event()
        live, viewer = await caller.admit(scope, news.set)
        live.allowances[viewer.player].spend()
        live.add(viewer)
        try:
            seen = after is not None and live.snapshot.room.seq <= after
            if seen and presence in (None, live.views.presence) and not viewer.ended:
                news.clear()  # Their own arrival is no news to them.
                await changed(news, receive)
            if viewer.ended:
                raise viewer.ended
            note_presence(live, viewer)
        finally:
            live.discard(viewer)
        await answer(send, 200, live.views.view(viewer.member, not viewer.screen))
    except Refused as refusal:
        await answer(send, telling.status_of(refusal), telling.refused(refusal))


async def changed(news: asyncio.Event, receive: Receive) -> None:
    """Wait until the room changes, the time is up or the client leaves."""

    async def watch_client() -> None:
        while (await receive())["type"] == "http.request":
            pass
        news.set()

    watching = asyncio.create_task(watch_client())
    try:
        with suppress(TimeoutError):
            async with asyncio.timeout(POLL_SECONDS):
                await news.wait()
    finally:
        watching.cancel()


def note_presence(live: LiveRoom, viewer: Viewer) -> None:
    member = live.snapshot.room.member_for(viewer.player)
    if member and viewer.counts_as(member):
        live.polled_by(viewer.player)


async def command(scope: Message, receive: Receive, send: Send) -> None:
    body, live = None, None
    try:
        require(scope, "POST")
        body = await read_body(receive, commands.MAX_COMMAND_BYTES)
        if body is None:
            raise commands.too_large()
        # The token comes in the header; the body is never a form.
        headers = [pair for pair in scope["headers"] if pair[0] != b"content-type"]
        request = ASGIRequest({**scope, "headers": headers, "query_string": b""}, BytesIO())
        csrf.process_view(request, command, (), {})  # type: ignore[arg-type]
        live, viewer = await caller.admit(scope)
        live.allowances[viewer.player].spend()
        note_presence(live, viewer)
        sent = commands.decode(body, live.snapshot.room.setup.kind)
        was = door.member_in(live.snapshot.room, viewer.player)
        await live.submit(lambda room: door.member_in(room, viewer.player).id, sent)
        member = live.snapshot.room.member_for(viewer.player)
        secrets = member is not None and not viewer.screen
        await answer(send, 200, live.views.view((member or was).id, secrets, sent.id))
    except Refused as refusal:
        text = telling.refused(refusal, commands.id_of(body or ""), live.snapshot if live else None)
        await answer(send, telling.status_of(refusal), text)
