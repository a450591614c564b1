import gc
import os
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from django.test import TransactionTestCase
from hypothesis import HealthCheck, settings
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import LAN_HOST
from tests.support.database import StartingRows
from tests.support.phones import Phones
from tests.support.programs import need
from tests.support.server import QUICK_PASSWORDS, Server, serve_with, shared_database_url

pytest_plugins = ["tests.support.schedule"]

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
expect.set_options(timeout=20_000)


def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.browser)


def pytest_collection_finish():
    gc.freeze()  # Or each full collection goes through every module and test again.
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """Stands still for the rate limits, so that no test straddles two windows."""
    now = SimpleNamespace(seconds=0)
    monkeypatch.setattr("cooprules.ratelimit.time", SimpleNamespace(time=lambda: now.seconds))
    return now


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        rows = StartingRows()
    with patch.object(TransactionTestCase, "_fixture_teardown", lambda test: rows.restore()):
        yield


@pytest.fixture(scope="session")
def shared_server(django_db_setup):
    server = Server(
        # It soon notices what a test does behind its back.
        serve_with("games.live.pulse", CHECK_SECONDS=0.3),
        DATABASE_URL=shared_database_url(),
        DJANGO_SETTINGS_MODULE=QUICK_PASSWORDS,
        COOPRULES_RATE_LIMIT_SCALE=100,
        COOPRULES_BOT_PACE=0.02,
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
    started = []

    def start(*args, **env):
        started.append(Server(*args, forked=True, **{"DATABASE_URL": shared_database_url(), **env}))
        return started[-1].start()

    yield start
    for server in started:
        server.stop()


@pytest.fixture(scope="session")
def browser():
    # The headless shell opens a page for a fifth of the work, having no window to furnish.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
    program = os.environ.get("CHROMIUM") or need(*names)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=program,
            args=[
                "--disable-gpu",
                "--process-per-site",
                f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1",
            ],
        )


@pytest.fixture(scope="session")
def phones(browser, shared_server):
    return Phones(browser, shared_server.url)


@pytest.fixture
def visitor(phones, site):
    """Opens a page in a browser context of its own: a person on their own phone.

    Takes Playwright's context options, or `first_visit` for a phone with nothing cached.
    A script error or a blocked resource fails the test.
    Motion is reduced unless the test says otherwise, because painting it is slow.
    """
    contexts, faults = [], []

    def crashed(fault):
        faults.append(fault.error.stack)

    def watch(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(first_visit=False, **options):
        special = first_visit or options or site.url != phones.url
        context = phones.new(**{"base_url": site.url} | options) if special else phones.lend()
        contexts.append(context)
        context.on("weberror", crashed)
        context.on("console", watch)
        return context.new_page()

    yield open_page
    for context in contexts:
        phones.take_back(context)
        context.remove_listener("weberror", crashed)
        context.remove_listener("console", watch)
    assert not faults
