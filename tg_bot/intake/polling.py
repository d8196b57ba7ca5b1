"""Long polling, by whichever replica holds the lease."""

import asyncio
import logging
import time
from typing import Any

from telegram import Bot
from telegram.error import Conflict, InvalidToken, RetryAfter, TelegramError

from tg_bot import problems
from tg_bot.bot_api import seconds_to_wait
from tg_bot.intake.updates import KINDS, is_update, keep
from tg_bot.store import Store, StoreAway
from tg_bot.store.replicas import Replica

POLL_SECONDS = 20
RETRY_SECONDS = 1
# Updates that come close together then share a call and a write to Redis's disk.
PAUSE_AFTER_UPDATES = 0.02
# Two copies that share a token take turns to succeed, so one good poll proves nothing.
CALM_AFTER_CONFLICT = 30

SECOND_COPY = (
    "Another copy of the bot is polling with this token. Stop it, or give both the same "
    "REDIS_URL to run them as replicas. Still trying."
)

log = logging.getLogger(__name__)


class Poller:
    def __init__(self, bot: Bot, store: Store, replica: Replica) -> None:
        self._bot, self._store, self._replica = bot, store, replica
        self._offset: int | None = None
        self._outage = problems.Outage("Updates are coming in again.")
        self._failing = False
        self._conflict_at = -float("inf")

    @property
    def hearing(self) -> bool:
        return not (self._failing and self._replica.polls)

    async def run(self) -> None:
        while True:
            if not self._replica.polls:
                self._offset = None
                await asyncio.sleep(0.1)
                continue
            try:
                await self._poll()
            except (TelegramError, StoreAway) as error:
                await self._recover(error)

    async def _poll(self) -> None:
        # Ids may start again lower, so an offset is only ever used to confirm, and briefly.
        seconds = 0 if self._failing else 1 if self._offset else POLL_SECONDS
        updates: list[Any] = await self._bot.do_api_request(
            "getUpdates",
            {"offset": self._offset, "timeout": seconds, "allowed_updates": KINDS},
            read_timeout=seconds + 10,
        )
        await keep(self._store, filter(is_update, updates))
        self._offset = updates[-1]["update_id"] + 1 if updates else None
        self._failing = False
        if time.monotonic() - self._conflict_at > CALM_AFTER_CONFLICT:
            self._outage.end()
        if updates:
            await asyncio.sleep(PAUSE_AFTER_UPDATES)

    async def _recover(self, error: TelegramError | StoreAway) -> None:
        self._failing = True
        await asyncio.sleep(seconds_to_wait(error) or RETRY_SECONDS)
        if not self._replica.polls or isinstance(error, StoreAway | RetryAfter):
            return
        if isinstance(error, Conflict) and "webhook" in error.message.lower():
            await self._take_over_from_webhook()
        elif isinstance(error, Conflict):
            self._conflict_at = time.monotonic()
            self._outage.begin(SECOND_COPY)
        elif isinstance(error, InvalidToken) or isinstance(error.__cause__, InvalidToken):
            self._outage.begin(problems.TOKEN_IS_REJECTED)
        else:
            self._outage.begin(problems.TELEGRAM_IS_AWAY, error)

    async def _take_over_from_webhook(self) -> None:
        try:
            await self._bot.delete_webhook(drop_pending_updates=False)
            log.info("Removed the bot's webhook at Telegram, since WEBHOOK_URL is not set.")
        except TelegramError as error:
            self._outage.begin(problems.TELEGRAM_IS_AWAY, error)
