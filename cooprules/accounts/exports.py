"""Each app registers its part of "export my data"."""

import json
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder

from cooprules.accounts.models import Player

Rows = Callable[[Player], Iterable[dict[str, Any]]]
sections: dict[str, Rows] = {}

FORMAT = 1
CHUNK = 64 * 1024


def register(name: str, rows: Rows) -> None:
    sections[name] = rows


def as_json(player: Player) -> Iterator[str]:
    """One JSON object, a row a line, in chunks: it is never in memory as a whole."""
    encode = DjangoJSONEncoder(ensure_ascii=False).encode
    chunk = f'{{"format": {FORMAT},\n"player": {encode(about(player))}'
    for name, rows in sorted(sections.items()):
        chunk += f",\n{json.dumps(name)}: ["
        for index, row in enumerate(rows(player)):
            chunk += f"{',' if index else ''}\n{encode(row)}"
            if len(chunk) >= CHUNK:
                yield chunk
                chunk = ""
        chunk += "]"
    yield chunk + "}\n"


def about(player: Player) -> dict[str, Any]:
    fields = ("username", "email", "first_name", "last_name", "date_joined", "last_login")
    return {
        "name": player.name,
        "created_at": player.created_at,
        "suspended_at": player.suspended_at,
        "account": player.user and {field: getattr(player.user, field) for field in fields},
    }
