"""A stop answers waiting polls at once. Sockets close themselves, with code 1012."""

import asyncio
import multiprocessing
import signal
from functools import partial
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from cooprules.pages import Message, Receive, Send

stopping = asyncio.Event()


async def until_stopping(receive: Receive) -> Message:
    """A poll ends its wait when its client leaves, so that is how a stop is told to it."""
    message = asyncio.ensure_future(receive())
    stop = asyncio.ensure_future(stopping.wait())
    try:
        await asyncio.wait([message, stop], return_when=asyncio.FIRST_COMPLETED)
        return message.result() if message.done() else {"type": "http.disconnect"}
    finally:
        message.cancel()
        stop.cancel()


async def interruptible(application: Any, scope: Message, receive: Receive, send: Send) -> None:
    if scope["query_string"] and scope["method"] == "GET" and scope["path"].startswith("/api/"):
        receive = partial(until_stopping, receive)
    await application(scope, receive, send)


async def stop_if_orphaned() -> None:
    """Workers whose parent was killed would keep its port from the next start."""
    if (parent := multiprocessing.parent_process()) and not parent.is_alive():
        signal.raise_signal(signal.SIGTERM)


class Http(HttpToolsProtocol):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.app = partial(interruptible, self.app)

    def shutdown(self) -> None:
        stopping.set()
        super().shutdown()
