"""Small pieces of asyncio that several loops share."""

import asyncio
import logging
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

log = logging.getLogger(__name__)


class Tasks:
    """Tasks that run side by side. Unlike in a `TaskGroup`, one that fails leaves the others be."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()

    def __len__(self) -> int:
        return len(self._running)

    def start(self, coroutine: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(coroutine)
        self._running.add(task)
        task.add_done_callback(self._finished)

    async def finish(self, seconds: float) -> None:
        """Wait this long for them, then cancel the rest."""
        if self._running and seconds:
            await asyncio.wait(self._running, timeout=seconds)
        await cancel(*self._running)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        if not task.cancelled() and task.exception():
            log.error("a task failed", exc_info=task.exception())


async def cancel(*tasks: asyncio.Task[None]) -> None:
    # Before Python 3.12 a time-out that falls at the same moment can swallow a cancellation.
    while running := [task for task in tasks if not task.done()]:
        for task in running:
            task.cancel()
        await asyncio.wait(running, timeout=0.2)


async def nap(alarm: asyncio.Event, seconds: float) -> None:
    """Sleep until `alarm` is set, or for `seconds`."""
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await alarm.wait()
