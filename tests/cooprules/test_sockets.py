"""The WebSocket protocol as `serve` speaks it, frame by frame."""

import asyncio
import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
import uvicorn
from websockets.exceptions import ConnectionClosed

from cooprules.serving.sockets import MOST_BYTES, Socket
from tests.games.live.tables import chat_of
from tests.support.players import frame, gather

KEY = "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ=="
VERSION = "Sec-WebSocket-Version: 13"


@pytest.fixture
def ada(site):
    return gather(site, names=["Ada"], sockets=True)[0]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        (["Connection: Upgrade", KEY, VERSION], 101),
        (["Connection: keep-alive, Upgrade", KEY, VERSION], 101),  # Firefox.
        (["Connection: Upgrade", KEY, VERSION, "User-Agent: \xe9\xff", "X-Empty:"], 101),
        (["Connection: Upgrade", KEY, VERSION, f"Cookie: other={'x' * 20_000}"], 101),
        (["Connection: Upgrade", KEY, VERSION, "Sec-WebSocket-Extensions: x-unknown"], 101),
        (["Connection: Upgrade", VERSION], 400),
        (["Connection: Upgrade", "Sec-WebSocket-Key: short", VERSION], 400),
        (["Connection: Upgrade", "Sec-WebSocket-Key: \xff", VERSION], 400),
        (["Connection: Upgrade", KEY, "Sec-WebSocket-Version: 99"], 400),
    ],
)
def test_a_handshake_is_accepted_or_answered_with_an_error(site, ada, headers, status):
    lines = [f"GET /ws/rooms/{ada.code}/ HTTP/1.1", f"Host: {site.url[7:]}", f"Origin: {site.url}"]
    request = "\r\n".join([*lines, "Upgrade: websocket", *headers, "\r\n"])
    with socket.create_connection(("127.0.0.1", site.port), timeout=30) as connection:
        connection.sendall(request.encode("latin-1"))
        assert int(connection.recv(100).split()[1]) == status


def test_a_command_may_come_in_fragments_with_a_ping_between_them(ada):
    text = json.dumps({"id": "a", "type": "chat", "text": "🦊"}, ensure_ascii=False).encode()
    # The last cut falls inside the fox.
    frames = frame(0x01, text[:9]), frame(0x89), frame(0x00, text[9:-4]), frame(0x80, text[-4:])
    ada.socket.connection.socket.sendall(b"".join(frames))
    assert chat_of(ada.socket.view(lambda view: view.get("ack") == "a")) == ["🦊"]


def test_commands_sent_in_one_packet_are_answered_in_order(ada):
    commands = [{"id": str(n), "type": "chat", "text": f"Line {'i' * n}"} for n in range(1, 21)]
    packet = b"".join(frame(0x81, json.dumps(command).encode()) for command in commands)
    ada.socket.connection.socket.sendall(packet)
    last = ada.socket.view(lambda view: view.get("ack") == "20")
    assert chat_of(last) == [command["text"] for command in commands]
    assert ada.do("chat", text="And it still reads")


def test_a_ping_is_answered(ada):
    assert ada.socket.connection.ping(b"there?").wait(30)


def test_a_goodbye_is_returned(ada):
    ada.socket.connection.close(4001)
    with pytest.raises(ConnectionClosed) as closed:
        ada.socket.connection.recv()
    assert closed.value.rcvd.code == 4001


@pytest.mark.parametrize(
    ("sent", "code"),
    [
        (frame(0x81, b"\xff"), 1007),
        (frame(0x01, b"\xf0") + frame(0x80, b"a"), 1007),
        (frame(0xC1, b"{}"), 1002),  # Compressed, which was not agreed.
        (frame(0x80, b"{}"), 1002),  # The end of a message that never began.
        (frame(0x01, b"{") + frame(0x81, b"{}"), 1002),
        (frame(0x83), 1002),
        (b"\x81\x02{}", 1002),  # Not masked.
    ],
)
def test_a_broken_frame_closes_the_socket_and_says_why(site, ada, sent, code):
    chat = frame(0x81, b'{"id":"a","type":"chat","text":"Too late"}')
    ada.socket.connection.socket.sendall(sent + chat)
    assert ada.socket.closing()[0] == code
    assert chat_of(ada.view()) == []
    assert "picows" not in site.log


def test_fragments_cannot_add_up_to_more_than_a_message_may_hold(ada):
    ada.socket.connection.send(["x" * (MOST_BYTES // 2)] * 2 + ["x"])
    assert ada.socket.closing()[0] == 1009


@pytest.mark.parametrize("ending", ["leaves at once", "falls silent", "never reads"])
def test_a_socket_leaves_nothing_behind_even_without_uvloop(monkeypatch, ending):
    monkeypatch.setattr("cooprules.serving.sockets.PING_SECONDS", 0.05)
    opened = []

    async def application(scope, receive, send):
        opened.append(await receive())
        with suppress(OSError):
            await send({"type": "websocket.accept"})
            while ending == "never reads":
                await send({"type": "websocket.send", "text": "x" * 100_000})
            await receive()

    async def left_behind():
        config = uvicorn.Config(application, ws=Socket, lifespan="off", log_config=None)
        server, listener = uvicorn.Server(config), socket.create_server(("127.0.0.1", 0))
        state, serving = server.server_state, asyncio.create_task(server.serve([listener]))
        lines = ["GET / HTTP/1.1", "Host: a", "Upgrade: websocket", "Connection: Upgrade"]
        with socket.create_connection(listener.getsockname()) as client:
            client.sendall("\r\n".join([*lines, KEY, VERSION, "\r\n"]).encode())
            if ending == "leaves at once":
                client.close()
            with suppress(TimeoutError):
                async with asyncio.timeout(20):
                    while not opened or state.connections or state.tasks:
                        await asyncio.sleep(0.01)
            left = [*state.connections, *state.tasks]
        server.should_exit = server.force_exit = True
        await serving
        return left

    with ThreadPoolExecutor() as threads:  # Playwright may be running a loop in this one.
        assert threads.submit(asyncio.run, left_behind()).result() == []
    assert opened
