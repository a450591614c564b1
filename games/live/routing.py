"""The routes that are served on the event loop."""

from typing import Any

from django.urls import path, re_path

from cooprules.pages import Message, Receive, Send
from games.live import twin
from games.live.consumer import RoomConsumer

route: Any = path


async def no_such_socket(scope: Message, receive: Receive, send: Send) -> None:
    await receive()
    await send({"type": "websocket.close"})


def otherwise(application: Any) -> Any:
    return re_path("", application)


http = [
    route("api/rooms/<str:code>", twin.view),
    route("api/rooms/<str:code>/commands", twin.command),
]
sockets = [route("ws/rooms/<str:code>/", RoomConsumer.as_asgi()), otherwise(no_such_socket)]
