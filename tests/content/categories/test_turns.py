from types import SimpleNamespace

from django.db import connection, transaction

from content.categories import turns


def test_a_turn_is_followed_by_a_longer_pause_but_never_while_the_lock_is_held(
    transactional_db, monkeypatch
):
    pauses, clock = [], iter([0, 0.01, 1, 9])
    time = SimpleNamespace(monotonic=lambda: next(clock), sleep=pauses.append)
    monkeypatch.setattr(turns, "time", time)
    for _ in range(2):
        with turns.turn(), transaction.atomic(), turns.turn():
            pass
    assert pauses == ([0.02, turns.LONGEST_PAUSE] if connection.vendor == "sqlite" else [])
