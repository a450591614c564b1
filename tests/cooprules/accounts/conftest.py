from types import SimpleNamespace

import pytest

from cooprules.accounts.signals import sign_ins_ended


@pytest.fixture
def ended():
    """The players whose sockets the rooms were told to check."""
    told = []

    def listen(player_id, **kwargs):
        told.append(player_id)

    sign_ins_ended.connect(listen)
    yield told
    sign_ins_ended.disconnect(listen)


@pytest.fixture
def clock(monkeypatch):
    """Stands still for the rate limits, so that no test straddles two windows."""
    now = SimpleNamespace(seconds=0)
    monkeypatch.setattr("cooprules.ratelimit.time", SimpleNamespace(time=lambda: now.seconds))
    return now
