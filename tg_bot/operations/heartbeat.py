"""Keeps a replica's leases, and knows whether it is well."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress

from tg_bot import problems
from tg_bot.limits import LIMITS, Limits
from tg_bot.store import StoreAway
from tg_bot.store.replicas import Replica

BEAT_SECONDS = 0.5
STUCK_AFTER = 5
NOTICEABLE_STEP = 1

CLOCK_STEPPED = (
    "Redis's clock has stepped back. Games go on, but countdowns show wrong times while it is "
    "wrong. Check its machine's time."
)

Check = Callable[[], str | None]  # says what is wrong with one part of the bot

log = logging.getLogger(__name__)


class Heartbeat:
    def __init__(
        self, replica: Replica, hearing: Callable[[], bool], limits: Limits = LIMITS
    ) -> None:
        self._replica, self._hearing, self._limits = replica, hearing, limits
        self.checks: list[Check] = []
        self._outage = problems.Outage("Redis is back.")
        self._beat_at = self._heard_at = 0.0

    def trouble(self) -> str | None:
        now = time.monotonic()
        if not self._heard_at:
            return "Waiting for Telegram."
        if self._outage or now - self._beat_at > STUCK_AFTER:
            return "Redis is away or refuses writes."
        if now - self._replica.inbox_read_at > STUCK_AFTER:
            return "The inbox is not being read."
        if now - self._heard_at > self._limits.deaf_seconds:
            return "Updates from Telegram are not getting through."
        return next(filter(None, [check() for check in self.checks]), None)

    async def run(self) -> None:
        while True:
            await self.beat()
            await asyncio.sleep(BEAT_SECONDS)

    async def beat(self) -> None:
        hearing = self._hearing()
        if hearing:
            self._heard_at = time.monotonic()
        try:
            await self._replica.beat(hearing, trouble=self.trouble() if self._beat_at else None)
        except StoreAway as error:
            self._outage.begin(problems.REDIS_IS_AWAY, error)
        else:
            self._beat_at = time.monotonic()
            self._outage.end()
            if self._replica.clock_step >= NOTICEABLE_STEP:
                log.warning(CLOCK_STEPPED, extra={"seconds": round(self._replica.clock_step)})

    async def leave(self) -> None:
        """Hand our leases to the other replicas now, so that they need not wait."""
        with suppress(StoreAway, TimeoutError):
            async with asyncio.timeout(1):
                await self._replica.beat(hearing=False, leaving=True)
        await self._replica.aclose()
