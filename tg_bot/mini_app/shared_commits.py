"""One lobby's pages answer together. Each in a commit of its own, they would race each other."""

import asyncio
from collections.abc import Awaitable, Callable

from tg_bot.mini_app.gateway import Gateway, Unavailable
from tg_bot.service.context import Context

Job = Callable[[Context], Awaitable[None]]


class SharedCommits:
    def __init__(self, gateway: Gateway) -> None:
        self._gateway, self._lock = gateway, asyncio.Lock()
        self._waiting: list[Job] = []

    async def change(self, job: Job) -> None:
        """In one commit with the others that wait."""
        self._waiting.append(job)
        try:
            await asyncio.sleep(0)  # for those whose messages were read together with this one
            async with asyncio.timeout(self._gateway.setup.limits.patience_seconds), self._lock:
                if job in self._waiting:
                    await self._commit(self._waiting.copy())
        except TimeoutError:
            raise Unavailable from None
        finally:
            self._forget([job])

    async def _commit(self, jobs: list[Job]) -> None:
        async def all_in_turn(context: Context) -> None:
            for job in jobs:
                await job(context)

        await self._gateway.change(all_in_turn)
        self._forget(jobs)

    def _forget(self, jobs: list[Job]) -> None:
        self._waiting = [job for job in self._waiting if job not in jobs]
