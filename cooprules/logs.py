"""What the log must never hold: anything that opens a room, an account or the database."""

import asyncio
import logging
import re
import sys
from collections.abc import Iterable

HIDDEN = "…"
# Each keeps its first group and hides the rest.
SECRETS = [
    re.compile(pattern)
    for pattern in (
        # Room codes, which may be typed with spaces, and reset tokens.
        r"(/(?:r|rooms|password/reset/key)/)[^/?\s\"']+(?: (?!HTTP)[A-Za-z]+)*",
        r"((?:^|[\s\"'])/[^\s?\"']*\?)[^\s\"']+",  # Any query: share links, `next=` and searches.
        r"(://)\S{1,300}(?=[@?])(?:\?\S+)?",  # A URL's password or query.
        r"(DETAIL: +).+",  # PostgreSQL quotes the row that it refused.
        r"()\b[BCDFGHJKMNPQRSTVWXZ]{4}[- ]?[BCDFGHJKMNPQRSTVWXZ]{4}\b",  # A room code by itself.
        r"()\b(?=[a-zA-Z]*[0-9])[a-zA-Z0-9]{32,}\b",  # A session key or a CSRF token.
    )
]


class HideSecrets(logging.Filter):
    """Works on the finished text, so that tracebacks and libraries' messages are covered too."""

    def __init__(self, secrets: Iterable[str] = ()) -> None:
        super().__init__()
        # Hiding a very short password would garble the log, and give it away by the gaps.
        self.secrets = [secret for secret in secrets if len(secret) >= 12]

    def hide(self, text: str) -> str:
        for secret in self.secrets:
            text = text.replace(secret, HIDDEN)
        for pattern in SECRETS:
            text = pattern.sub(rf"\1{HIDDEN}", text)
        return text

    def filter(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = self.hide(record.getMessage()), ()
        if record.exc_info:
            record.exc_text = self.hide(logging.Formatter().formatException(record.exc_info))
        return True


def not_cancelled(record: logging.LogRecord) -> bool:
    """uvicorn reports in one line how many requests a stop cut short; each needs no traceback."""
    return not (record.exc_info and isinstance(record.exc_info[1], asyncio.CancelledError))


def outage_in_a_line(record: logging.LogRecord) -> bool:
    """channels-redis would log a long traceback each second for as long as Redis is away."""
    from redis import RedisError  # Slow to import, and only a site with Redis comes here.

    if record.exc_info and isinstance(fault := record.exc_info[1], RedisError):
        record.msg, record.args, record.exc_info = "Redis is not answering: %s", (fault,), None
    return True


def hide_secrets_from_daphne() -> None:
    """The `daphne` command writes its access log straight to a file, past every logging filter."""
    if access := sys.modules.get("daphne.access"):
        write, hide = access.AccessLogGenerator.write_entry, HideSecrets().hide

        def write_entry(log: object, *, request: str, **entry: object) -> None:
            write(log, request=hide(request), **entry)

        access.AccessLogGenerator.write_entry = write_entry
