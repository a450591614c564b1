"""WebSockets for uvicorn, framed by picows, with a bound on what a client can make us do unasked.

uvicorn's own protocols frame in Python, which makes a move a fifth dearer.
"""

import asyncio
import logging
import time
from collections import deque
from typing import Any, cast
from urllib.parse import unquote

from picows import (
    WSAutoPingStrategy,
    WSCloseCode,
    WSFrame,
    WSListener,
    WSMsgType,
    WSTransport,
)
from picows.picows import WSProtocol  # type: ignore[attr-defined]
from uvicorn import Config
from uvicorn.protocols.utils import get_local_addr, get_remote_addr
from uvicorn.server import ServerState

from cooprules.pages import Message

MOST_BYTES = 1024 * 1024  # In one message.
MOST_WAITING = 2000  # Messages that have been parsed and not yet handled.
MOST_EXTRAS = 200  # Pings, pongs and fragments, in each period.
PERIOD_SECONDS = 10
PING_SECONDS = 20
CLOSE_SECONDS = 10
HEADER = bytearray(14)  # With space for its header, a frame needs no buffer for each socket.
TEXT = WSMsgType.TEXT
MESSAGES = (TEXT, WSMsgType.BINARY)
# picows would refuse Firefox's "Connection: keep-alive, Upgrade", which uvicorn has accepted.
UPGRADE = b"GET / HTTP/1.1\r\nUpgrade: websocket\r\nConnection: upgrade"
FORBIDDEN = b"HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"
logger = logging.getLogger(__name__)
# An adapter, or picows would make a logger for each socket.
picows_logger = logging.LoggerAdapter(logging.getLogger("picows"))
picows_logger.logger.addFilter(lambda record: bool(record.exc_info))  # Our faults, not clients'.


class Socket(WSListener):
    """uvicorn hands it a connection and its upgrade request. Once accepted, picows reads it."""

    frames: WSTransport

    def __init__(self, config: Config, server_state: ServerState, app_state: object) -> None:
        self.application, self.server = config.loaded_app, server_state
        self.loop = asyncio.get_running_loop()
        self.handshake = b""
        self.accepted = False
        self.waiting: deque[Message] = deque([{"type": "websocket.connect"}])
        self.receiver: asyncio.Future[Message] | None = None
        self.unblocked: asyncio.Event | None = None  # Exists while the client is behind in reading.
        self.begun: tuple[WSMsgType, bytearray] | None = None  # A message that is in fragments.
        self.extras = self.period = 0

    # What uvicorn calls.

    def connection_made(self, transport: asyncio.Transport) -> None:
        self.transport = transport
        self.server.connections.add(cast(Any, self))

    def data_received(self, request: bytes) -> None:
        """The request as uvicorn has parsed it and written it out again."""
        self.transport.pause_reading()
        first, *lines = request.removesuffix(b"\r\n\r\n").split(b"\r\n")
        headers = [line.partition(b": ")[::2] for line in lines]
        path, _, query = first.split(b" ")[1].partition(b"?")
        keys = (line for line in lines if line.startswith(b"sec-websocket-") and line.isascii())
        self.handshake = b"\r\n".join([UPGRADE, *keys, b"\r\n"])
        scope = {
            "type": "websocket",
            "asgi": {"version": "3.0", "spec_version": "2.4"},
            "scheme": "ws",
            "server": get_local_addr(self.transport),
            "client": get_remote_addr(self.transport),
            "path": unquote(path.decode("latin-1")),
            "query_string": query,
            "headers": headers,
            "extensions": {"send_now": self.send_now},
        }
        task = self.loop.create_task(self.run(scope))
        self.server.tasks.add(task)
        task.add_done_callback(self.server.tasks.discard)

    def connection_lost(self, fault: Exception | None = None) -> None:
        self.server.connections.discard(cast(Any, self))
        self.deliver({"type": "websocket.disconnect", "code": 1006})
        self.resume_writing()

    def shutdown(self) -> None:
        self.close(WSCloseCode.SERVICE_RESTART)
        self.transport.close()

    # What the application calls.

    async def run(self, scope: Message) -> None:
        code = WSCloseCode.OK
        try:
            await self.application(scope, self.receive, self.send)
        except Exception:
            logger.exception("A socket failed")
            code = WSCloseCode.INTERNAL_ERROR
        self.close(code)

    def receive(self) -> "asyncio.Future[Message]":
        receiver = self.receiver = self.loop.create_future()
        if self.waiting:
            self.deliver(self.waiting.popleft())
            if self.accepted and not self.waiting:
                self.transport.resume_reading()
        return receiver

    def send_now(self, text: bytes) -> bool:
        """Send UTF-8 text, unless that would mean waiting. It spares a task for each message."""
        if self.unblocked or self.transport.is_closing():
            return False
        self.frames.send_reuse_external_bytearray(TEXT, HEADER + text, len(HEADER))
        return True

    async def send(self, message: Message) -> None:
        if self.unblocked:
            await self.unblocked.wait()
        if self.transport.is_closing():
            raise ConnectionError
        if message["type"] == "websocket.send":
            self.frames.send(TEXT, message["text"])
        elif message["type"] == "websocket.accept":
            self.accept()
        else:
            self.close(message.get("code", WSCloseCode.OK))

    def accept(self) -> None:
        protocol = WSProtocol(
            host_port=None,
            ws_path=None,
            is_client_side=False,
            ws_listener_factory=lambda request: self,
            logger=picows_logger,
            disconnect_on_exception=True,
            websocket_handshake_timeout=None,
            enable_auto_ping=True,
            auto_ping_idle_timeout=PING_SECONDS,
            auto_ping_reply_timeout=PING_SECONDS,
            auto_ping_strategy=WSAutoPingStrategy.PING_WHEN_IDLE,
            enable_auto_pong=False,
            max_frame_size=MOST_BYTES,
            extra_headers=None,
            read_buffer_init_size=len(self.handshake) + 1024,
        )
        protocol.connection_made(self.transport)
        protocol.get_buffer(-1)[: len(self.handshake)] = self.handshake
        protocol.buffer_updated(len(self.handshake))
        if not self.accepted:  # picows has answered 400.
            raise ConnectionError
        self.transport.set_protocol(protocol)
        self.transport.resume_reading()

    def close(self, code: WSCloseCode) -> None:
        if self.transport.is_closing():
            return
        if not self.accepted:
            self.transport.write(FORBIDDEN)
            self.transport.close()
        elif not self.frames.is_close_frame_sent:
            # Reading goes on until the client agrees, or what it has sent would reset the line.
            self.frames.send_close(code)
            self.waiting.clear()
            self.deliver({"type": "websocket.disconnect", "code": code})
            self.transport.resume_reading()
            self.loop.call_later(CLOSE_SECONDS, self.transport.abort)

    # What picows calls.

    def on_ws_connected(self, transport: WSTransport) -> None:
        self.frames, self.accepted = transport, True

    def on_ws_disconnected(self, transport: WSTransport) -> None:
        self.connection_lost()

    def pause_writing(self) -> None:
        self.unblocked = asyncio.Event()

    def resume_writing(self) -> None:
        if unblocked := self.unblocked:
            self.unblocked = None
            unblocked.set()

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        kind, payload = frame.msg_type, frame.get_payload_as_bytes()
        if frame.rsv1 or frame.rsv2 or frame.rsv3:  # No extension has been agreed.
            self.close(WSCloseCode.PROTOCOL_ERROR)
        elif kind in MESSAGES and frame.fin and not self.begun:
            self.heard(kind, payload)
        elif kind == WSMsgType.CLOSE:
            transport.send_close(frame.get_close_code() or WSCloseCode.OK)
            self.transport.close()
        else:
            self.extra(kind, payload, frame.fin)

    def extra(self, kind: WSMsgType, payload: bytes, last: bool) -> None:
        period = int(time.monotonic() // PERIOD_SECONDS)
        self.extras, self.period = self.extras + 1 if period == self.period else 1, period
        if self.extras > MOST_EXTRAS:
            self.transport.abort()
        elif kind == WSMsgType.PING:
            if not self.unblocked:  # Or answers would pile up for a client that never reads.
                self.frames.send_pong(payload)
        elif kind in MESSAGES and not self.begun:
            self.begun = kind, bytearray(payload)
        elif kind == WSMsgType.CONTINUATION and self.begun:
            kind, whole = self.begun
            whole += payload
            if len(whole) > MOST_BYTES:
                self.begun = None
                self.close(WSCloseCode.MESSAGE_TOO_BIG)
            elif last:
                self.begun = None
                self.heard(kind, bytes(whole))
        elif kind != WSMsgType.PONG:
            self.close(WSCloseCode.PROTOCOL_ERROR)

    def heard(self, kind: WSMsgType, payload: bytes) -> None:
        if self.frames.is_close_frame_sent:
            return
        try:
            if kind is TEXT:
                self.deliver({"type": "websocket.receive", "text": payload.decode()})
            else:
                self.deliver({"type": "websocket.receive", "bytes": payload})
        except UnicodeDecodeError:
            self.close(WSCloseCode.INVALID_TEXT)

    def deliver(self, message: Message) -> None:
        receiver, self.receiver = self.receiver, None
        if receiver and not receiver.done():
            receiver.set_result(message)
            return
        self.waiting.append(message)
        self.transport.pause_reading()
        if len(self.waiting) > MOST_WAITING:
            self.transport.abort()
