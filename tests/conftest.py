import os
from contextlib import suppress
from unittest.mock import patch

import pytest
from django.core.cache import cache
from django.db import OperationalError
from django.db.backends.base.introspection import BaseDatabaseIntrospection
from django.db.backends.base.operations import BaseDatabaseOperations
from hypothesis import HealthCheck, settings
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import LAN_HOST, PHONE
from tests.support.programs import need
from tests.support.server import Server, shared_database_url

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
expect.set_options(timeout=20_000)


def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="session", autouse=True)
def flush_beside_a_server():
    """The flush after each test happens under the feet of a running server."""
    all_tables = BaseDatabaseIntrospection.django_table_names
    flush = BaseDatabaseOperations.execute_sql_flush

    def tables(*args, **kwargs):  # The server caches the ids of content types.
        return [name for name in all_tables(*args, **kwargs) if name != "django_content_type"]

    def retrying(*args):  # On PostgreSQL, it can deadlock with the server's background queries.
        for _ in range(5):
            with suppress(OperationalError):
                return flush(*args)
        return flush(*args)

    with (
        patch.object(BaseDatabaseIntrospection, "django_table_names", tables),
        patch.object(BaseDatabaseOperations, "execute_sql_flush", retrying),
    ):
        yield


@pytest.fixture(scope="session")
def shared_server(django_db_setup):
    server = Server(
        DATABASE_URL=shared_database_url(), COOPRULES_RATE_LIMIT_SCALE=100, COOPRULES_BOT_PACE=0.02
    ).start()
    yield server
    server.stop()


@pytest.fixture
def site(shared_server, transactional_db):
    """A running server on the test's own database, so the test can use the ORM beside it."""
    before = len(shared_server.log)
    yield shared_server
    logged = shared_server.log[before:]
    assert "Traceback" not in logged, logged


@pytest.fixture
def start_server(transactional_db):
    """Starts servers that the test may kill, on the test's database, with the given variables."""
    cache.clear()  # Rate limits outlast the flush, and these servers have the usual ones.
    started = []

    def start(*args, **env):
        started.append(Server(*args, **{"DATABASE_URL": shared_database_url(), **env}))
        return started[-1].start()

    yield start
    for server in started:
        server.stop()


@pytest.fixture(scope="session")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    program = os.environ.get("CHROMIUM") or need(*names)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=program,
            args=["--disable-gpu", f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1"],
        )


@pytest.fixture
def visitor(browser, site):
    """Opens a page in a new browser context: a person on their own phone.

    Takes Playwright's context options. A script error or a blocked resource fails the test.
    """
    contexts, faults = [], []

    def watch(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(**options):
        context = browser.new_context(**{"base_url": site.url, "viewport": PHONE, **options})
        contexts.append(context)
        context.on("weberror", lambda fault: faults.append(fault.error.stack))
        context.on("console", watch)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
