"""A pytest plugin: how many workers run the tests, and in what order."""

import pytest
from xdist.plugin import pytest_xdist_auto_num_workers as count_cores

# By folder or fixture, longest first. Tests in a rolled-back transaction come before the shared
# server has started, so that it can neither wait for their locks nor leave rows in their way.
ORDER = (
    "faults",
    "deployment",
    "stored",
    "rolled back",
    "start_server",
    "browser",
    "transactional_db",
)


def pytest_xdist_auto_num_workers(config):
    """More than there are cores, because a test often waits for another process or a timer."""
    return count_cores(config) + 2


def rank(item):
    names = {*item.fixturenames, item.path.parent.name}
    if mark := item.get_closest_marker("django_db"):
        names.add("transactional_db" if mark.kwargs.get("transaction") else "db")
    if "db" in names and "transactional_db" not in names:
        names.add("rolled back")
    return next((place for place, name in enumerate(ORDER) if name in names), len(ORDER))


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    """Workers take one test at a time, so with the short ones last they finish together."""
    if hasattr(config, "workerinput"):
        items.sort(key=rank)
