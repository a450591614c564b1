"""The folder that holds the SQLite file and the generated key."""

import os
import secrets
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

DATABASE = "cooprules.sqlite3"
KEY = "secret-key"


def prepare(folder: Path) -> Path:
    folder = folder.expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as fault:
        raise ImproperlyConfigured(
            f"The data folder {folder} cannot be written to ({fault.strerror}). "
            "Change its permissions, or set COOPRULES_DATA_DIR to another folder."
        ) from fault
    return folder


def moved_mark(database: Path) -> Path:
    """Lies beside a SQLite file whose site has gone on to PostgreSQL."""
    return database.with_name(f"{database.name}-moved")


def write_privately(path: Path, chunks: Iterable[bytes], *, replace: bool = False) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    handle, draft = tempfile.mkstemp(dir=path.parent, suffix=".draft")
    try:
        with open(handle, "wb") as file:
            file.writelines(chunks)
            file.flush()
            os.fsync(handle)
        (os.replace if replace else os.link)(draft, path)  # Linking fails if the name is taken.
    finally:
        Path(draft).unlink(missing_ok=True)


def secret(path: Path) -> str:
    """The secret in this file, generated on first use."""
    try:
        if not path.exists():
            with suppress(FileExistsError):  # Workers that start together share the first one's.
                write_privately(path, [secrets.token_urlsafe(50).encode()])
        stored = path.read_text().strip()
    except OSError as fault:
        raise ImproperlyConfigured(
            f"{path} cannot be used ({fault.strerror}). Check its owner and permissions."
        ) from fault
    if not stored:
        raise ImproperlyConfigured(f"{path} is empty. Put its secret back, or delete the file.")
    return stored
