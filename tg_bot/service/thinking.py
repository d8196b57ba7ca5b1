"""Where computers think. A hard one does so in another process, so that no tap waits for it."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from typing import TypeVar

from core import Move, View
from core.computers import Level, choose
from tg_bot.limits import LIMITS

T = TypeVar("T")

# After two failures in a row. Alone, a whole round of computers would otherwise wait one by one.
REST_SECONDS = 60
FAILURES = (TimeoutError, BrokenExecutor, OSError)  # of a process that hangs or dies

log = logging.getLogger(__name__)


class Thinker:
    def __init__(self, seconds: float = LIMITS.think_seconds) -> None:
        self._seconds = seconds
        self._pool: _Pool | None = None
        self._has_just_failed = False
        self._rests_until = 0.0

    async def __call__(self, view: View, level: Level, seed: int) -> Move:
        if level is not Level.HARD:
            return choose(view, level, seed)
        # Not the hard one's own choice: whatever stopped that process would stop the bot.
        return await self._think_apart(view, seed) or choose(view, Level.NORMAL, seed)

    def close(self) -> None:
        if self._pool:
            self._pool.kill()
        self._pool = None

    async def _think_apart(self, view: View, seed: int) -> Move | None:
        if time.monotonic() < self._rests_until:
            return None
        pool = self._pool
        try:
            pool = self._pool = pool or _Pool()
            move = await pool.run(partial(choose, view, Level.HARD, seed), self._seconds)
        except FAILURES as error:
            if pool is self._pool:  # or another game has noticed first
                self._give_up(error)
            return None
        self._has_just_failed = False
        return move

    def _give_up(self, error: Exception) -> None:
        self.close()
        if self._has_just_failed:
            self._rests_until = time.monotonic() + REST_SECONDS
        self._has_just_failed = True
        log.warning(
            "The hard computer's process hangs or has died. It is replaced, "
            "and the normal computer moves meanwhile. If this repeats, check the free memory.",
            extra={"cause": type(error).__name__},
        )


async def in_own_process(job: Callable[[], T], seconds: float) -> T:
    """For long work, which would keep the hard computers waiting. Raises one of `FAILURES`."""
    pool = _Pool()
    try:
        return await pool.run(job, seconds)
    finally:
        pool.kill()


class _Pool:
    """One whose workers can be killed: `ProcessPoolExecutor.kill_workers` needs Python 3.14."""

    def __init__(self) -> None:
        # After a kill Python frees the pool's locks, and would call that a leak in our log.
        os.environ.setdefault("PYTHONWARNINGS", "ignore:resource_tracker")
        size = max(1, (os.cpu_count() or 1) // 2)
        self._executor = ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), _settle_in)
        self._workers: set[multiprocessing.process.BaseProcess] = set()

    async def run(self, job: Callable[[], T], seconds: float) -> T:
        others = set(multiprocessing.active_children())
        result = asyncio.wrap_future(self._executor.submit(job))  # which may start a worker
        self._workers |= set(multiprocessing.active_children()) - others
        result.add_done_callback(asyncio.Future.exception)  # or a late one would be logged
        async with asyncio.timeout(seconds):
            # Before Python 3.12 a pool that breaks trips over a future that was cancelled.
            return await asyncio.shield(result)

    def kill(self) -> None:
        for worker in self._workers:  # one that hangs would hold up our exit
            worker.kill()
        self._executor.shutdown(wait=False)


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the bot's to handle
    os.nice(5)
    threading.Thread(target=_exit_with_the_bot, daemon=True).start()


def _exit_with_the_bot() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
