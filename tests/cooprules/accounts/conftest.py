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
