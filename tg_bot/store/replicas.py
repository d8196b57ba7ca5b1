"""A process's place among its replicas: its heartbeat and the leases that it holds."""

import asyncio
import secrets
import time
from contextlib import suppress

from redis.exceptions import RedisError

from tg_bot.store.connection import Store, named
from tg_bot.store.inbox import SHARDS

LEASE_SECONDS = 8


class Replica:
    def __init__(self, store: Store, polling: bool) -> None:
        self.id = secrets.token_hex(4)
        self.shards: frozenset[int] = frozenset()
        self.polls = False
        self.is_awaited = asyncio.Event()  # a deadline waits for its intake to ask Telegram
        self.clock_step = 0.0  # how far the last beat found Redis's clock set back
        self.inbox_read_at = time.monotonic()
        self._store, self._polling = store, polling
        self._subscription = store.redis.pubsub()
        self._was_cut_off = False  # its subscription broke, and no beat has said so yet

    async def beat(self, hearing: bool, leaving: bool = False, trouble: str | None = None) -> None:
        """`hearing` says that updates are getting through, which lets the deadline clock run."""
        if not leaving:
            await self._stay_subscribed()
        reply = await self._store.run(
            "beat",
            replica=self.id,
            shards=SHARDS,
            lease=LEASE_SECONDS * 1000,
            intake="polling" if self._polling else "webhook",
            hearing=hearing,
            trouble=trouble or False,
            leaving=leaving,
            cut_off=self._was_cut_off,
        )
        held, self._was_cut_off = named(reply), False
        self.shards, self.polls = frozenset(held["shards"]), bool(held["polls"])
        self.clock_step = held["step"] / 1000
        if held["awaited"]:
            self.is_awaited.set()

    async def aclose(self) -> None:
        with suppress(RedisError, OSError):
            await self._subscription.aclose()

    async def _stay_subscribed(self) -> None:
        # Its end shows the others a kill. Without it they miss us only when the lease runs out.
        was_subscribed = self._subscription.subscribed
        try:
            if was_subscribed:
                await self._subscription.get_message(timeout=0)
            else:
                await self._subscription.subscribe(f"{self._store.prefix}alive:{self.id}")
                await self._subscription.get_message(timeout=1)
        except (RedisError, OSError):
            self._was_cut_off |= was_subscribed
            await self.aclose()
