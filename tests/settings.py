"""The real settings, with a scratch data folder. Set DATABASE_URL to test on PostgreSQL."""

import atexit
import os
import shutil
import tempfile

scratch = tempfile.mkdtemp(prefix="cooprules-test-")
atexit.register(shutil.rmtree, scratch, ignore_errors=True)
os.environ["COOPRULES_DATA_DIR"] = scratch
os.environ.pop("REDIS_URL", None)
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Tests start Python hundreds of times.
# Playwright's synchronous API runs an event loop in the test's own thread.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

from cooprules.settings import DATA_DIR, DATABASES  # noqa: E402
from tests.support.quick_passwords import *  # noqa: E402, F403

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, so that a server process can share it.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
