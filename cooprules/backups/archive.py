"""A backup file: gzipped JSON lines. A manifest comes first, then rows, a batch to a line."""

import gzip
import zlib
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import IO, Any

import msgspec
from django.core.management import CommandError

from cooprules.database import Migration

FORMAT = 1
GZIP = 16 + zlib.MAX_WBITS


class Manifest(msgspec.Struct):
    cooprules_backup: int
    made_at: datetime
    migrations: set[Migration]
    last_ids: dict[str, int]  # By table.


class Batch(msgspec.Struct):
    table: str
    columns: list[str]
    rows: list[list[Any]]


def compressed(lines: Iterable[bytes]) -> Iterator[bytes]:
    packer = zlib.compressobj(wbits=GZIP)
    yield from map(packer.compress, lines)
    yield packer.flush()


def line(record: Manifest | Batch) -> bytes:
    return msgspec.json.encode(record) + b"\n"


def read(file: IO[bytes]) -> tuple[Manifest, Iterator[Batch]]:
    """All of it is checked before any of it is used."""
    lines = gzip.GzipFile(fileobj=file, mode="rb")
    try:
        manifest = msgspec.json.decode(lines.readline(), type=Manifest)
        if manifest.cooprules_backup != FORMAT:
            raise CommandError("This backup is from a newer Cooprules. Upgrade, then restore it.")
        start = lines.tell()
        for text in lines:
            msgspec.json.decode(text, type=Batch)
    except (OSError, EOFError, zlib.error, msgspec.DecodeError) as fault:
        raise CommandError(
            f"That is not a whole Cooprules backup ({fault}). Nothing was changed."
        ) from fault
    lines.seek(start)
    return manifest, (msgspec.json.decode(text, type=Batch) for text in lines)
