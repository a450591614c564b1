import logging

import pytest

from cooprules.logs import HideSecrets
from games.live import codes

CODE = codes.ALPHABET[: codes.LENGTH]


def logged(message, exc_info=None):
    record = logging.makeLogRecord({"msg": message, "exc_info": exc_info})
    HideSecrets(["a long password"]).filter(record)
    return logging.Formatter().format(record)


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        (f"Internal Server Error: /r/{CODE}/tv/", "Internal Server Error: /r/…/tv/"),
        ("Not Found: /r/bcdf ghjk/", "Not Found: /r/…/"),
        (f'"GET /api/rooms/{CODE}?after=3 HTTP/1.1" 200', '"GET /api/rooms/…?… HTTP/1.1" 200'),
        (f'"GET /api/rooms/{CODE} HTTP/1.1" 200', '"GET /api/rooms/… HTTP/1.1" 200'),
        (f'"WebSocket /ws/rooms/{CODE.lower()}/" 403', '"WebSocket /ws/rooms/…/" 403'),
        ("/accounts/password/reset/key/1-d0a-77f/", "/accounts/password/reset/key/…/"),
        ("GET /history/shared/?key=sesame 200", "GET /history/shared/?… 200"),
        (f"GET /accounts/login/?next=%2Fr%2F{CODE}%2F", "GET /accounts/login/?…"),
        ("at redis://:sesame@localhost:6379/0", "at redis://…@localhost:6379/0"),
        ("from https://example.org/history/shared/?key=sesame", "from https://…"),
        ("duplicate key\nDETAIL:  Key (text)=(my clue)", "duplicate key\nDETAIL:  …"),
        ("KeyError: 'k2jd8s7fh3kd9s8d7f6g5h4j3k2l1m0n'", "KeyError: '…'"),
        ("refused a long password", "refused …"),
        ('File "/site/games/rules/room/state.py", line 3', None),
        ("A command failed in room 12", None),
    ],
)
def test_a_line_keeps_its_sense_and_loses_its_secrets(message, shown):
    assert logged(message) == (shown or message)


def test_a_code_of_any_letters_is_hidden_in_a_traceback():
    for letter in codes.ALPHABET:
        fault = KeyError(letter * codes.LENGTH)
        assert logged("Failed", (KeyError, fault, None)) == "Failed\nKeyError: '…'"
