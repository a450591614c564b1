"""Makes the stored site: `python -m tests.stored.make`.

It shows where the fixture came from. Running it after release would defeat the test.
"""

import gzip
import json
import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import django
from django.test.utils import setup_test_environment

from cooprules.datafolder import DATABASE
from tests.stored.fixture import DUMP, EXPECTED, KEY, site_in


def dump(folder):
    with closing(sqlite3.connect(Path(folder) / DATABASE)) as database:
        # The guests' cookies must still open their seats in any later year.
        database.execute("UPDATE accounts_signin SET expire_date = '2999-01-01 00:00:00'")
        database.execute("DELETE FROM cooprules_cache")
        return "\n".join(database.iterdump())


def main():
    with tempfile.TemporaryDirectory() as folder:
        for name in ("DATABASE_URL", "REDIS_URL"):
            os.environ.pop(name, None)
        os.environ.update(
            COOPRULES_DATA_DIR=folder,
            COOPRULES_SECRET_KEY=KEY,
            DJANGO_SETTINGS_MODULE="cooprules.settings",
        )
        django.setup()
        setup_test_environment()
        from tests.stored.filling import fill

        server = site_in(folder).serve()
        try:
            expected = fill(server)
        finally:
            server.stop()
        assert "Traceback" not in server.log, server.log
        DUMP.write_bytes(gzip.compress(dump(folder).encode(), mtime=0))
        EXPECTED.write_text(json.dumps(expected, indent=1, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    main()
