"""Past each limit the refusal is clear, and one greedy client harms nobody else."""

import socket
from contextlib import suppress

import psutil
import pytest
from websockets.client import ClientProtocol
from websockets.uri import parse_uri

from games.live import limits
from games.rules.room import seating
from games.rules.room.state import MAX_MEMBERS
from tests.games.live.tables import chat_of, member, rig
from tests.support.players import Person, frame, gather
from tests.support.programs import clear_of_the_hour
from tests.support.server import serve_with

SCALE = 0.02
MEGABYTE = 2**20


@pytest.fixture
def strict(start_server):
    """A server with a fiftieth of each rate limit."""
    server = start_server(COOPRULES_RATE_LIMIT_SCALE=SCALE)
    clear_of_the_hour()
    yield server
    assert "Traceback" not in server.log


def test_too_many_commands_are_refused_for_that_member_alone(strict):
    ada, bo = gather(strict, sockets=True)
    answers = [bo.send("chat", text="Hi") for _ in range(40)]
    refused = [answer for answer in answers if answer["type"] == "refused"]
    assert {answer["code"] for answer in refused} == {"rate_limited"}
    assert len(chat_of(ada.do("chat", text="Hush"))) == 41 - len(refused)
    command = {"id": "a", "type": "start"}
    assert 429 in {bo.post(f"/api/rooms/{bo.code}/commands", command).status_code for _ in range(9)}


def test_a_socket_that_keeps_on_past_the_limit_is_closed(start_server):
    (ada,) = gather(start_server(), names=["Ada"], sockets=True)
    for _ in range(limits.COMMAND_BURST + 1000):
        ada.socket.connection.send('{"type":"ping"}')
    assert ada.socket.closing() == (4429, "rate_limited")


def test_guessing_codes_is_stopped_but_members_still_get_in(strict):
    ada, zed = Person(strict, "Ada").open(), Person(strict, "Zed")
    allowed = round(limits.WRONG_CODES.count * SCALE)
    statuses = [zed.http.get("/api/rooms/BBBBBBBB").status_code for _ in range(allowed + 1)]
    assert statuses == [404] * allowed + [429]
    zed.code = ada.code
    assert zed.post(f"/api/rooms/{ada.code}/join", {"name": "Zed"}).status_code == 429
    assert zed.new_socket().closing() == (4429, "rate_limited")
    assert ada.join(ada.code).connect().do("chat", text="Hi")


def test_one_ipv6_subscriber_has_one_allowance_of_wrong_codes(start_server):
    def forwarded(address):
        return {"X-Forwarded-For": f"2001:db8:{address}"}

    server = start_server(COOPRULES_RATE_LIMIT_SCALE=SCALE, COOPRULES_PROXIES="127.0.0.1")
    clear_of_the_hour()
    zed = Person(server, "Zed")
    zed.code = "BBBBBBBB"
    for number in range(round(limits.WRONG_CODES.count * SCALE)):
        assert zed.http.get(f"/r/{zed.code}/", headers=forwarded(f"1::{number}")).status_code == 404
    assert zed.http.get(f"/r/{zed.code}/", headers=forwarded("1::a")).status_code == 429
    assert zed.new_socket(headers=forwarded("1::b")).closing() == (4429, "rate_limited")
    assert zed.new_socket(headers=forwarded("2::b")).closing()[1] == "no_such_room"


def test_a_person_and_an_address_can_open_only_so_many_rooms(strict):
    def opening(person, times):
        return [person.post("/api/rooms", {"name": "A"}).json()["code"] for _ in range(times)]

    owned = round(limits.ROOMS_OWNED * SCALE)
    codes = opening(Person(strict, "Ada"), owned + 1)
    assert codes.index("too_many_rooms") == owned
    left = round(limits.NEW_ROOMS.count * SCALE) - len(codes)
    assert opening(Person(strict, "Bo"), left + 1).index("rate_limited") == left


def test_a_full_room_turns_a_newcomer_away(site):
    (ada,) = gather(site, names=["Ada"])

    def crowded(room, moment):
        while len(room.members) < MAX_MEMBERS - 1:
            room = seating.admit(room, None, "Extra", "screen", moment)
        return room

    rig(ada, crowded)
    Person(site, "Last").join(ada.code)
    answer = Person(site, "Late").post(f"/api/rooms/{ada.code}/join", {"name": "Late"})
    assert (answer.status_code, answer.json()["code"]) == (409, "room_full")


def test_a_member_can_have_only_so_many_sockets_and_closing_one_frees_its_place(site):
    ada, bo = gather(site)
    tabs = [ada.new_socket() for _ in range(limits.VIEWERS_A_MEMBER)]
    assert all(tab.view() for tab in tabs)
    assert ada.new_socket().closing() == (4429, "too_many_tabs")
    bo.connect()
    tabs[0].close()
    bo.do("chat", text="Hi")
    assert ada.new_socket().view()["you"] == ada.id


def deaf_socket(person):
    """A bare connection, of which nothing after the handshake's first bytes is ever read."""
    url = person.server.url
    protocol = ClientProtocol(parse_uri(f"ws{url[4:]}/ws/rooms/{person.code}/"), origin=url)
    request = protocol.connect()
    request.headers["Cookie"] = f"sessionid={person.http.cookies['sessionid']}"
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    connection.connect(("127.0.0.1", person.server.port))
    connection.sendall(request.serialize())
    assert connection.recv(12) == b"HTTP/1.1 101"
    return connection


def memory(server):
    return psutil.Process(server.process.pid).memory_info().rss


def test_a_client_that_never_reads_has_views_skipped_and_holds_nobody_up(site):
    ada, bo = gather(site)
    ada.connect()
    for _ in range(30):
        ada.do("chat", text="🦊" * 300)
    deaf = [deaf_socket(bo) for _ in range(5)]
    ada.socket.view(lambda view: member(view, bo)["online"])
    before = memory(site)
    for _ in range(400):  # 15 MB of views for each socket.
        ada.do("chat", text="🦊" * 300)
        ada.socket.frames.clear()
    assert memory(site) - before < 15 * MEGABYTE
    for connection in deaf:
        connection.close()


def test_a_client_that_answers_no_pings_goes_offline_and_one_that_does_stays(start_server):
    ada, bo = gather(start_server(serve_with("cooprules.serving.sockets", PING_SECONDS=2)))
    ada.connect()
    with deaf_socket(bo) as silent:
        silent.settimeout(30)
        while silent.recv(65536):
            pass
    view = ada.socket.view(lambda view: not member(view, bo)["online"])
    assert member(view, ada)["online"]
    assert ada.do("chat", text="Still here")


FLOODS = {
    "commands": (b"", frame(0x81, b'{"id":"a","type":"chat","text":"Hi"}')),
    "empty messages": (b"", frame(0x81)),
    "pings": (b"", frame(0x89, bytes(125))),
    "pongs": (b"", frame(0x8A, bytes(125))),
    "a message that never ends": (frame(0x01), frame(0x00)),
}


@pytest.mark.parametrize("kind", FLOODS)
def test_a_flood_is_cut_off_or_left_unread(site, kind):
    ada, bo = gather(site)
    opening, repeated = FLOODS[kind]
    burst, sent = repeated * (65536 // len(repeated)), 0
    most = 24 * MEGABYTE  # More than the system's buffers hold.
    with deaf_socket(bo) as flooder, suppress(ConnectionError, TimeoutError):
        flooder.settimeout(1.5)
        flooder.sendall(opening)
        while sent < most:
            flooder.sendall(burst)
            sent += len(burst)
    assert sent < most
    assert chat_of(ada.connect().do("chat", text="Still here"))[-1] == "Still here"
