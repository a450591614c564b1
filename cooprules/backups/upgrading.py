"""Brings an old backup up to this version, for a database that has been migrated past it."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from django.conf import settings
from django.core.management import CommandError


@contextmanager
def upgraded(file: IO[bytes]) -> Iterator[IO[bytes]]:
    """By way of a scratch site, in a process of its own: migrations use the default database."""
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as scratch:
        old, new = Path(scratch, "old.backup"), Path(scratch, "new.backup")
        file.seek(0)
        with old.open("wb") as copy:
            shutil.copyfileobj(file, copy)
        for command, path in (("restore", old), ("backup", new)):
            done = subprocess.run(
                [sys.executable, "-m", "cooprules", command, path],
                cwd=settings.ROOT,
                env=os.environ | {"COOPRULES_DATA_DIR": scratch, "DATABASE_URL": ""},
                capture_output=True,
                text=True,
            )
            if done.returncode:
                raise CommandError(
                    f"The backup could not be upgraded, and no data was changed.\n{done.stderr}"
                )
        with new.open("rb") as result:
            yield result
