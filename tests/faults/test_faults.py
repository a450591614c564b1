import sys

import pytest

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
