import pytest

from games.rules.catalog import GAMES


@pytest.fixture(params=GAMES)
def kind(request):
    return request.param
