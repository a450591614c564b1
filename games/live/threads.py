"""Where the event loop's database work runs: fixed threads that keep their connections."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.db import Error, connection

from games.rules.refusal import Refused, gettext_noop

Result = TypeVar("Result")
logger = logging.getLogger(__name__)
readers = ThreadPoolExecutor(2, "reader")
# These write, so a locked database holds them up, and must not hold up the readers with them.
movers = ThreadPoolExecutor(1, "writer")
keepers = ThreadPoolExecutor(1, "leases")


def try_again() -> Refused:
    return Refused("try_again", gettext_noop("The server is busy. Try again in a moment."))


def unanswered(fault: Error) -> Refused:
    logger.warning("The database did not answer: %s", fault)
    return try_again()


def with_connection(job: Callable[..., Result], *args: Any) -> Result:
    """Run a job that is safe to repeat: a kept connection may have died since its last use."""
    try:
        return job(*args)
    except Error:
        connection.close()
    try:
        return job(*args)
    except Error as fault:
        connection.close()
        raise unanswered(fault) from fault


async def query(job: Callable[..., Result], *args: Any, on: ThreadPoolExecutor = readers) -> Result:
    return await asyncio.get_running_loop().run_in_executor(on, with_connection, job, *args)
