from typing import NamedTuple

import pytest
from django.test import Client

from cooprules.accounts.models import Player
from tests.cooprules.accounts.people import guest


class Visitor(NamedTuple):
    client: Client
    player: Player


@pytest.fixture
def ada(db):
    return Visitor(*guest("Ada"))


@pytest.fixture
def bo(db):
    return Visitor(*guest("Bo"))


@pytest.fixture
def cy(db):
    return Visitor(*guest("Cyril"))
