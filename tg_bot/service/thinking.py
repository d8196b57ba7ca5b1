"""Where computers think. A hard one does so in another process, so that no tap waits for it."""

import asyncio
import multiprocessing
import os
import signal
import threading
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

from core import Move, View
from core.computers import Level, choose


class Thinker:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    async def __call__(self, view: View, level: Level, seed: int) -> Move:
        if level is not Level.HARD:
            return choose(view, level, seed)
        pool = self._pool = self._pool or ProcessPoolExecutor(
            max(1, (os.cpu_count() or 1) // 2), multiprocessing.get_context("spawn"), _settle_in
        )
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, choose, view, level, seed)
        except BrokenExecutor:
            self._pool = None  # for the next try
            raise

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the bot's to handle
    os.nice(5)
    threading.Thread(target=_exit_with_the_bot, daemon=True).start()


def _exit_with_the_bot() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
