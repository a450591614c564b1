"""A pytest plugin that keeps only the tests whose result can depend on DATABASE_URL."""

import pytest


def faces_the_database(item):
    fixtures = set(item.fixturenames)
    if "browser" in fixtures or item.get_closest_marker("services"):
        return False
    return bool(item.get_closest_marker("django_db") or fixtures & {"db", "transactional_db"})


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    config.hook.pytest_deselected(items=[item for item in items if not faces_the_database(item)])
    items[:] = filter(faces_the_database, items)
