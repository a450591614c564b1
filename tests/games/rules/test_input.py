import pytest

from games.rules.room import commands
from tests.games.rules.table import Table, refused


def labels(*typed):
    table = Table("ito", "")
    for number, name in enumerate(typed):
        table.join(f"P{number}", name)
    return [member.name for member in table.surroundings().members]


@pytest.mark.parametrize(
    "twin", ["Sam", "sam ", "S\u200bam", "Sa\u200dm", "Sam\u3164", "Sam\U000e0100", "Ｓａｍ"]
)
def test_names_that_look_alike_get_labels_that_differ(twin):
    _, second, third = labels("Sam", twin, "Sam")
    assert (second[-2:], third) == (" 2", "Sam 3")


def test_an_unseen_character_before_an_accent_makes_no_new_name():
    assert labels("Zoé", "Zoe\u200d\u0301")[1].endswith(" 2")


def test_names_in_any_script_are_kept():
    names = ["さくら", "محمد", "🦊", "👩\u200d🚀", "Zoé", "Zoe"]
    assert labels(*names) == names


@pytest.mark.parametrize(
    ("name", "code"),
    [(" ", "empty"), ("\u200d\u2800", "empty"), ("A\0", "malformed"), ("\ud800", "malformed")],
)
def test_a_name_that_cannot_be_shown_is_refused(name, code):
    with refused(code):
        labels(name)


def test_renaming_cannot_copy_another_name():
    table = Table("ito")
    table.do("Bo", "rename", name="ada")
    assert table.surroundings().members[1].name == "ada 2"
    assert table.refusal("Bo", "rename", name="x" * 31) == "too_long"


@pytest.mark.parametrize(
    "message",
    [
        "",
        "[]",
        b"\xff\xfe",
        "\ud800",
        '{"type": "start"}',
        '{"id": "", "type": "start"}',
        '{"id": "a\\u0000", "type": "start"}',
        '{"id": "a", "type": "fly"}',
        '{"id": "a", "type": "chat", "text": "\\ud800"}',
        b'{"id": "a", "type": "chat", "text": "\xff"}',
        '{"id": "a", "type": "play", "card": "37", "pile": 0}',
        '{"id": "a", "type": "play", "card": 1e999, "pile": 0}',
        '{"id": "a", "type": "play", "card": ' + "9" * 5000 + ', "pile": 0}',
        '{"id": "a", "type": "choose", "offer": -1}',
        '{"id": "a", "x": ' + "[" * 8000,
    ],
    ids=lambda message: ascii(message[:50]),
)
def test_a_malformed_message_is_refused(kind, message):
    with refused("malformed"):
        commands.decode(message, kind)
    assert commands.id_of(message) in ("a", None)


def test_an_oversized_message_is_refused_unread(kind):
    with refused("too_large"):
        commands.decode(" " * (commands.MAX_COMMAND_BYTES + 1), kind)


def test_a_move_of_the_other_game_is_refused():
    assert Table("ito").started().refusal("Ada", "end_turn") == "no_game"
