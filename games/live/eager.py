"""Python 3.12's eager tasks, for 3.11 too."""

import asyncio
import types
from collections.abc import Coroutine, Generator
from typing import Any


def start(job: Coroutine[Any, Any, None]) -> asyncio.Task[None] | None:
    """Run the job now. Only if it has to wait does it become a task, which is returned."""
    try:
        awaited = job.send(None)
    except StopIteration:
        return None

    @types.coroutine
    def rest() -> Generator[Any, None, None]:
        yield awaited
        yield from job.__await__()

    async def finish() -> None:
        await rest()

    return asyncio.create_task(finish())
