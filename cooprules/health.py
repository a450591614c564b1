"""Health checks. They are answered on the event loop, for any Host, however busy pages are."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.db import Error, connection
from django.urls import path

from cooprules.pages import TEXT, Message, Receive, Send, respond

PATIENCE_SECONDS = 2


async def alive(scope: Message, receive: Receive, send: Send) -> None:
    await respond(send, 200, TEXT, b"ok\n")


def database_answers() -> bool:
    for _ in range(2):  # The kept connection may have died since the last check.
        try:
            with connection.cursor() as cursor:
                cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
        except Error:
            connection.close()
        else:
            return True
    return False


class Readiness:
    """Redis is left out on purpose: rooms go on without it."""

    def __init__(self) -> None:
        self.thread = ThreadPoolExecutor(1, "readiness")
        self.asking: asyncio.Future[bool] | None = None

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if self.asking is None or self.asking.done():  # Checks share a question, and never queue.
            self.asking = asyncio.wrap_future(self.thread.submit(database_answers))
        answered, _ = await asyncio.wait([self.asking], timeout=PATIENCE_SECONDS)
        if answered and answered.pop().result():
            await respond(send, 200, TEXT, b"ok\n")
        else:
            await respond(send, 503, TEXT, b"The database is not answering.\n")


route: Any = path  # Its types allow only Django's views.
routes = [route("healthz", alive), route("readyz", Readiness())]
