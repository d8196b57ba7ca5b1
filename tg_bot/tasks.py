"""Small pieces of asyncio that several loops share."""

import asyncio
import logging
import time
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

T = TypeVar("T")

IS_STUCK = "{} has been in hand for over a minute. See the log, and restart or upgrade the bot."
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


class InHand:
    """What a loop is working on, to tell when something never ends."""

    def __init__(self, what: str, stuck_after: float) -> None:
        self._what, self._stuck_after = what, stuck_after
        self._since: dict[object, float] = {}

    @contextmanager
    def holding(self, what: object) -> Iterator[None]:
        self._since[what] = time.monotonic()
        try:
            yield
        finally:
            del self._since[what]

    def trouble(self) -> str | None:
        now = time.monotonic()
        is_stuck = now - next(iter(self._since.values()), now) > self._stuck_after
        return IS_STUCK.format(self._what) if is_stuck else None


async def cancel(*tasks: asyncio.Task[Any]) -> None:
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


async def unless(alarm: asyncio.Event, coroutine: Coroutine[Any, Any, T]) -> T | None:
    """Its result, or None if `alarm` is set first, which cancels it."""
    task, waiting = asyncio.create_task(coroutine), asyncio.create_task(alarm.wait())
    try:
        await asyncio.wait((task, waiting), return_when=asyncio.FIRST_COMPLETED)
    finally:
        waiting.cancel()
        await cancel(task)
    return None if task.cancelled() else task.result()
