"""Whatever is sent gets a refusal, changes nothing, and leaves every room working."""

import json
import socket

import pytest
from websockets.exceptions import InvalidStatus

from games.rules import text
from games.rules.room.commands import MAX_COMMAND_BYTES
from tests.games.live.tables import a_move, both_games, chat_of, seen_by, under_way
from tests.support.players import Person, gather

HUGE = "9" * 400
UNREADABLE = [
    *("", " ", "null", "[]", "7", '"start"', "{", "{}", "\x00", '{"id":"a"}', '{"type":"start"}'),
    *(f'{{"id":{bad},"type":"chat","text":"Hi"}}' for bad in ("7", "null", '""', "[]")),
    *(f'{{"id":"{bad}","type":"chat","text":"Hi"}}' for bad in (r"\u0000", r"\ud800", "x" * 65)),
    *(f'{{"id":"a","type":{bad}}}' for bad in ("7", "null", '"%(name)s %"', r'"\u0000"')),
    *(
        f'{{"id":"a","type":"chat","text":{bad}}}'
        for bad in (r'"a\u0000"', r'"\udc00"', r'"\ud800x"', r'"\u001b[2J"', "7", "null", '["Hi"]')
    ),
    *(f'{{"id":"a","type":"chat","text":"Hi","seen":{bad}}}' for bad in ("1e999", "NaN", '"7"')),
    '{"id":"a","type":"chat","text":"Hi","confirm":"yes"}',
    '{"id":"a","type":"chat","text":"Hi"} trailing',
    '{"id":"a","type":"chat","text":"Hi","x":' + "[" * 4000 + "]" * 4000 + "}",
    "[" * 8000,
]
ODD = ["null", "true", "-1", "1.5", HUGE, f"-{HUGE}", str(2**63), r'"\u0000"', '""', "[[]]", "{}"]
FIELDS = {
    "play": {"card": 2, "pile": 0},
    "mark": {"pile": 0, "kind": "mine"},
    "clue": {"card": "A", "text": "Tea"},
    "place": {"card": "A", "after": "B"},
    "choose": {"offer": 0},
    "agree": {"row_version": 0, "member": "m2"},
    "kick": {"member": "m9", "substitute": "m9"},
    "claim_seat": {"member": "m9"},
    "rename": {"name": "Ada"},
    "setup": {"game": "ito", "twists": []},
    "configure": {"name": "Ours", "filters": {}, "locked": False},
    "chat": {"text": "Hi", "seen": 1000},
}


def by_socket(person, message):
    person.socket.connection.send(message)
    return person.socket.wait(lambda frame: frame["type"] == "refused" or "ack" in frame)


def by_http(person, message, path="/commands"):
    return person.post(f"/api/rooms/{person.code}{path}", content=message)


def test_an_unreadable_command_is_refused_and_changes_nothing(site):
    ada, _ = gather(site, sockets=True)
    before = seen_by(ada)["seq"]
    for message in UNREADABLE:
        answer = by_http(ada, message)
        assert (answer.status_code, answer.json()["code"]) == (400, "malformed"), message[:80]
        assert by_socket(ada, message) == answer.json()
    for binary in (b"", b"\xff\xfe", b'{"id":"a","type":"start"}'):
        assert by_socket(ada, binary)["code"] == "malformed"
    assert by_http(ada, b'{"id":"a","type":"chat","text":"\xff"}').status_code == 400
    assert ada.do("chat", text="Still here")["seq"] == before + 1


@both_games
def test_an_odd_value_in_any_field_is_answered_and_the_game_goes_on(site, game):
    ada, _, _ = under_way(site, game)
    for kind, fields in FIELDS.items():
        for name in fields:
            for number, odd in enumerate(ODD):
                command = {"id": f"{kind} {name} {number}", "type": kind, **fields, name: "?"}
                answer = by_socket(ada, json.dumps(command).replace('"?"', odd))
                assert command["id"] in (answer.get("ack"), answer.get("id")), (command, odd)
                assert answer.get("code") != "try_again", (command, odd)
    ada.do(**a_move(ada))


def test_odd_filters_are_refused_or_harmless_when_categories_are_drawn(site):
    ada, _ = gather(site)
    for filters in ({"lists": [2**63]}, {"lists": [0]}, {"exclude": ["\0"]}, {"lists": [1] * 201}):
        assert ada.send("configure", filters=filters)["code"] == "malformed"
    tags = ["%", "_", "\\", "'; --", *(f"tag {number}" for number in range(196))]
    ada.do("configure", filters={"exclude": tags})
    assert len(ada.do("start")["game"]["offers"]) == 2
    ada.do("configure", filters={"lists": [2**63 - 2]})
    assert ada.send("redraw")["code"] == "too_few_categories"
    assert ada.http.get(f"/api/rooms/{ada.code}/categories").json()["matching"] == 0


def test_text_is_taken_up_to_its_limit_and_comes_back_as_it_was_typed(site):
    ada, _, _ = under_way(site, "ito")
    for limit, kind, field, more in [
        (text.CHAT_LENGTH, "chat", "text", {}),
        (text.CLUE_LENGTH, "clue", "text", {"card": "A"}),
        (text.NAME_LENGTH, "rename", "name", {}),
        (text.ROOM_NAME_LENGTH, "configure", "name", {}),
    ]:
        assert ada.send(kind, **{field: "🦊" * (limit + 1)}, **more)["code"] == "too_long"
        assert "🦊" * limit in str(ada.do(kind, **{field: "🦊" * limit}, **more))
    typed = "\"}],\\ %s %(name)s {0} <b>'; --"
    assert chat_of(ada.do("chat", text=typed, confirm=True))[-1] == typed


def test_an_oversized_message_is_refused_and_a_vast_one_ends_only_its_own_socket(site):
    ada, bo = gather(site, sockets=True)
    big = json.dumps({"id": "a", "type": "chat", "text": "x" * MAX_COMMAND_BYTES})
    refusal = by_socket(ada, big)
    assert (refusal["id"], refusal["code"]) == ("a", "too_large")
    for path in ("/commands", "/join", "/reports"):
        assert by_http(ada, big, path).status_code == 413
    # Only the header of a 1 GB text frame: it is not waited for.
    ada.socket.connection.socket.sendall(b"\x81\xff" + (2**30).to_bytes(8) + bytes(4))
    assert ada.socket.closing()[0] == 1009
    assert chat_of(bo.do("chat", text="Still here")) == ["Still here"]


def test_a_bad_request_to_open_or_join_is_refused_and_makes_nothing(site):
    (ada,) = gather(site, names=["Ada"])
    zed = Person(site, "Zed")
    names = [*ODD, r'"\ud800"', r'"\u200b"', f'"{"x" * 31}"']
    for body in ("", "[]", "{", "[" * 8000, b"\xff", *(f'{{"name":{odd}}}' for odd in names)):
        for path in ("/api/rooms", f"/api/rooms/{ada.code}/join"):
            assert zed.post(path, content=body).status_code == 400, (path, body[:80])
    for more in ({"game": "chess"}, {"game": "\0"}, {"twists": ["\0"]}, {"twists": ["expert"]}):
        assert zed.post("/api/rooms", {"name": "Zed", "game": "ito", **more}).status_code == 400
    assert len(ada.view()["members"]) == 1
    assert ada.code not in zed.http.get("/rooms/").text


def test_an_odd_address_is_refused(site):
    (ada,) = gather(site, names=["Ada"])
    for after in ("-1", "1.5", "x", HUGE, "%00", "%D9%A3", "%ff"):
        assert ada.http.get(f"/api/rooms/{ada.code}?after={after}").status_code == 400
    assert ada.http.get(f"/api/rooms/{ada.code}/commands").status_code == 405
    assert ada.post(f"/api/rooms/{ada.code}").status_code == 405
    for ada.code in ("%00", "%ff%fe", "%ed%a0%80", "B" * 3000):
        assert ada.http.get(f"/api/rooms/{ada.code}").status_code == 404
        assert ada.post(f"/api/rooms/{ada.code}/join", {"name": "Ada"}).status_code == 404
        assert ada.post(f"/api/rooms/{ada.code}/commands", {"id": "a"}).status_code == 404
        assert ada.new_socket().closing() == (4403, "no_such_room")


def status_for(site, person, target, header):
    """Sends bytes that an HTTP library would not."""
    cookies = "; ".join(f"{name}={value}" for name, value in person.http.cookies.items())
    request = (
        f"{target} HTTP/1.1\r\nHost: 127.0.0.1:{site.port}\r\nCookie: {cookies}\r\n"
        f"X-CSRFToken: {person.http.cookies['csrftoken']}\r\n{header}\r\n"
        "Content-Length: 2\r\n\r\n{}"
    )
    with socket.create_connection(("127.0.0.1", site.port), timeout=30) as connection:
        connection.sendall(request.encode("latin-1"))
        return int(connection.recv(100).split()[1])


@pytest.mark.parametrize("path", ["commands", "reports"])
def test_odd_headers_never_crash_a_request(site, path):
    (ada,) = gather(site, names=["Ada"])
    target = f"POST /api/rooms/{ada.code}/{path}"
    for query, header in [
        ("?\xff", "Accept: */*"),
        ("", "Content-Type: text/plain; charset*=nonsense''%41"),
        ("", "Content-Type: multipart/form-data"),
        ("", "Content-Type: application/json; charset=utf-7"),
        ("", "Origin: http://["),
        ("", "Origin: \xff"),
        ("", "Cookie: sessionid=\xb2\xff\xe9\xe9\xe9\xe9\xe9\xe9"),
        ("", "Cookie: csrftoken=\xff"),
    ]:
        assert status_for(site, ada, target + query, header) in (400, 403), (query, header)


def test_a_page_on_another_origin_cannot_open_a_socket(site):
    (ada,) = gather(site, names=["Ada"])
    others = ("http://other.invalid", f"http://127.0.0.1:{site.port + 1}", "http://127.0.0.1")
    for origin in (*others, "null", "http://[", f"{site.url}.other.invalid"):
        with pytest.raises(InvalidStatus, match="403"):
            ada.new_socket(origin=origin)


def test_a_post_without_the_csrf_token_or_from_another_origin_does_nothing(site):
    (ada,) = gather(site, names=["Ada"])
    token, before = ada.http.cookies["csrftoken"], ada.view()["seq"]
    body = {"id": "a", "type": "chat", "text": "Forged", "name": "Eve", "ref": 1}
    for path in ("", *(f"/{ada.code}/{end}" for end in ("commands", "join", "reports", "hint"))):
        for headers in (
            {},
            {"X-CSRFToken": "x" * 32},
            {"X-CSRFToken": token, "Origin": "http://other.invalid"},
        ):
            assert ada.http.post(f"/api/rooms{path}", json=body, headers=headers).status_code == 403
    assert ada.view()["seq"] == before
