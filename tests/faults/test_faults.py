import sys
from copy import deepcopy

import pytest

from tests.faults.audit import audit
from tests.faults.harness import run
from tests.faults.layouts import one_process, scaled_out

HASTY = (sys.executable, "-m", "tests.faults.hasty", "serve", "--port", "{port}")


@pytest.mark.parametrize(
    "start", [one_process, pytest.param(scaled_out, marks=pytest.mark.services)]
)
def test_no_fault_loses_or_doubles_a_move_or_leaves_a_room_stuck(start):
    with start() as layout:
        report = run(layout, seed=1, rooms=4, faults=len(layout.faults), moves=1500)
    assert report.findings == []
    assert len(report.faults) == len(layout.faults)
    assert report.counts["moves"] >= 1500
    assert min(report.counts[each] for each in ("games", "refusals", "resends")) > 0


def test_the_harness_catches_a_server_that_acknowledges_before_it_commits():
    with one_process(HASTY) as layout:
        layout.faults = [layout.worker_killed]
        report = run(layout, seed=1, rooms=3, faults=1, moves=100)
    assert "lost" in {kind for _, kind, _ in report.findings}


def test_the_audit_notices_each_kind_of_damage_to_the_stored_facts(monkeypatch):
    rooms = []
    monkeypatch.setattr("tests.faults.harness.audit", lambda *room: rooms.append(room) or ())
    with one_process() as layout:
        run(layout, seed=1, rooms=4, faults=0, moves=0)
    the_game, ito = rooms[0], rooms[3]

    def first_record(stored):
        return stored["history"][0]["record"]

    for (ledger, stored), damage, kind in [
        (ito, lambda s: s.update(seq=s["seq"] - 1), "lost"),
        (ito, lambda s: s.update(seq=s["seq"] + 1), "extra"),
        (ito, lambda s: s["phrases"].append([0, "chat", "Refused"]), "extra"),
        (ito, lambda s: s.update(phrases=[[n, "name", t] for n, _, t in s["phrases"]]), "lost"),
        (ito, lambda s: first_record(s)["row"].reverse(), "record"),
        (ito, lambda s: first_record(s)["cards"][0]["wordings"][0].pop(), "record"),
        (the_game, lambda s: first_record(s)["turns"][0]["plays"].pop(), "record"),
        (the_game, lambda s: s["laid"].append([50, 0]), "record"),
        (the_game, lambda s: s["history"].append(s["history"][0]), "history"),
        (the_game, lambda s: s["tallied"].pop(), "history"),
        (the_game, lambda s: s["games"]["m1"]["hand"].append(1), "views"),
    ]:
        assert list(audit(ledger, stored)) == []
        damage(damaged := deepcopy(stored))
        assert kind in {found for found, _ in audit(ledger, damaged)}
