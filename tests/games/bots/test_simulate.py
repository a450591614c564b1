import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

MANAGE = Path(__file__).parents[3] / "manage.py"


def simulate(*args, players=3, games=3, seed=1):
    call_command("simulate", "--players", players, "--games", games, "--seed", seed, *args)


def replayed(game, minimum):
    """The cards left, by a reading of the rules that shares no code with the product."""
    hands, deck, piles = [set(hand) for hand in game["hands"]], game["deck"], [1, 1, 100, 100]
    assert sorted([card for hand in hands for card in hand] + deck) == list(range(2, 100))
    expected = 0
    for number, (seat, plays) in enumerate(game["turns"], 1):
        while not hands[expected]:
            expected = (expected + 1) % len(hands)
        assert seat == expected
        assert len(plays) >= (minimum if deck else 1) or number == len(game["turns"])
        for card, pile in plays:
            hands[seat].remove(card)
            step = card - piles[pile] if pile < 2 else piles[pile] - card
            assert step > 0 or step == -10
            piles[pile] = card
        hands[seat].update(deck[: len(plays)])
        deck, expected = deck[len(plays) :], (seat + 1) % len(hands)
    return len(deck) + sum(map(len, hands))


@pytest.mark.parametrize(
    ("players", "twists", "hand", "minimum"),
    [
        (4, [], 9, 1),
        (1, ["publishers-rules"], 8, 2),
        (3, ["expert-small-hands"], 5, 3),
        (2, ["publishers-rules", "on-fire"], 7, 2),
    ],
)
def test_the_record_replays_to_the_printed_result(players, twists, hand, minimum, tmp_path, capsys):
    path = tmp_path / "games.jsonl"
    simulate("--record", path, *(f"--twist={slug}" for slug in twists), players=players, games=4)
    result = json.loads(capsys.readouterr().out)
    games = [json.loads(line) for line in path.read_text().splitlines()]
    left = [replayed(game, minimum) for game in games]
    assert (result["games"], result["won"]) == (len(games), left.count(0))
    assert result["mean_cards_left"] == sum(left) / 4
    assert [len(cards) for cards in games[0]["hands"]] == [hand] * players


def test_a_seed_repeats_in_another_process_with_no_set_up(tmp_path):
    here, there, other = (tmp_path / name for name in ("here", "there", "other"))
    simulate("--record", here)
    simulate("--record", other, seed=-1)
    args = ["--players=3", "--games=3", "--seed=1", f"--record={there}"]
    run = subprocess.run(
        [sys.executable, MANAGE, "simulate", *args],
        env={"PATH": os.environ["PATH"], "COOPRULES_DATA_DIR": str(tmp_path / "data")},
        cwd=tmp_path,
        capture_output=True,
        text=True,
        check=True,
    )
    assert json.loads(run.stdout)["games"] == 3
    assert "3/3" in run.stderr
    assert here.read_text() == there.read_text() != other.read_text()


@pytest.mark.parametrize(
    ("args", "given", "message"),
    [
        ([], {"players": 1}, "2 to 5 players. For solo play"),
        (["--twist=expert"], {"players": 6}, "1 to 5 players"),
        ([], {"games": 0}, "--games must be"),
        ([], {"games": 10**400}, "--games must be"),
        ([], {"seed": "x"}, "invalid int value"),
        (["--twist=two-numbers-each"], {}, "no starter twist 'two-numbers-each'"),
    ],
)
def test_bad_arguments_are_explained_and_overwrite_nothing(args, given, message, tmp_path):
    path = tmp_path / "games.jsonl"
    path.write_text("kept")
    with pytest.raises(CommandError, match=message):
        simulate("--record", path, *args, **given)
    assert path.read_text() == "kept"


def test_a_record_that_cannot_be_written_is_explained(tmp_path):
    with pytest.raises(CommandError, match="Cannot write"):
        simulate("--record", tmp_path / "missing" / "games.jsonl")
