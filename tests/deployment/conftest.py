import itertools

import pytest

from tests.deployment.sites import Site
from tests.support.services import Postgres, Redis


@pytest.fixture
def new_site(tmp_path):
    """Makes sites with empty data folders, and the given variables."""
    numbers, made = itertools.count(), []

    def make(forked=True, **env):
        made.append(Site(tmp_path / f"site{next(numbers)}", forked, **env))
        return made[-1]

    yield make
    for site in made:
        site.stop()
    for site in made:
        for server in site.servers:
            assert "Traceback" not in server.log, server.log


@pytest.fixture(scope="session")
def postgres():
    with Postgres(fsync="off") as running:
        yield running


@pytest.fixture
def redis():
    with Redis() as running:
        yield running


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.services)])
def database(request):
    """Gives the variables for an empty database, of each kind in turn."""
    if request.param == "sqlite":
        return dict
    postgres = request.getfixturevalue("postgres")
    return lambda: {"DATABASE_URL": postgres.fresh_database()}
