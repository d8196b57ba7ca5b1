"""Long polling, by whichever replica holds the lease.

The library's `Updater` confirms updates from memory, so a kill would lose them.
"""

import asyncio
import json
import logging
from typing import Any, cast
from urllib.parse import urlencode

from telegram import Bot
from telegram.error import Conflict, RetryAfter, TelegramError, TimedOut

from tg_bot import problems
from tg_bot.bot_api.client import seconds_to_wait, why_away
from tg_bot.bot_api.health import Conflicts
from tg_bot.bot_api.intake.updates import KINDS, keep
from tg_bot.store import Store, StoreAway, intake_progress
from tg_bot.store.replicas import Replica
from tg_bot.tasks import unless

# Short, because a poll that has died looks like a quiet one until its time is up.
POLL_SECONDS = 5
HELD_SECONDS = 3  # Telegram may hold a poll this long, whatever it asks for
ANSWER_SECONDS, SLOW_ANSWER_SECONDS = 3, 10
FULL_BATCH = 100
RETRY_SECONDS = 1

SECOND_COPY = (
    "Another copy of the bot is polling with this token. Stop it, or give both the same "
    "REDIS_URL to run them as replicas. Still trying."
)
WEBHOOK_APPEARED = (
    "Somebody has set a webhook for this token, so the bot removed it. If it was not you, "
    "revoke the token in @BotFather."
)

log = logging.getLogger(__name__)


class Poller:
    def __init__(self, bot: Bot, store: Store, replica: Replica) -> None:
        self._bot, self._store, self._replica = bot, store, replica
        self.conflicts = Conflicts()
        self._offset: int | None = None
        self._last_offset: int | None = None
        self._owed: float | None = None  # the time up to which a deadline wants all updates in
        self._outage = problems.Outage("Updates are coming in again.")
        self._failing = self._has_polled = False

    @property
    def hearing(self) -> bool:
        return not (self._failing and self._replica.polls)

    @property
    def _is_behind(self) -> bool:
        return not self._store.intake_is_level.is_set()

    async def run(self) -> None:
        while True:
            if not self._replica.polls:
                self._offset, self._has_polled = None, False
                self._store.intake_is_level.set()
                await asyncio.sleep(0.1)
                continue
            try:
                await self._poll()
            except (TelegramError, StoreAway) as error:
                await self._recover(error)

    async def _poll(self) -> None:
        awaited, offset = self._replica.is_awaited, self._offset
        if awaited.is_set():
            awaited.clear()
            self._owed = await intake_progress.clock(self._store)
        # A poll that repeats an offset may be given a single update of many.
        is_new_offset, self._last_offset = offset not in (None, self._last_offset), offset
        updates = await self._next_updates()
        if updates is None:
            return
        await keep(self._store, updates)
        self._offset = updates[-1]["update_id"] + 1 if updates else None
        if len(updates) < FULL_BATCH:
            self._store.intake_is_level.set()
        else:
            self._store.intake_is_level.clear()
        if self._owed and (not updates or (is_new_offset and not self._is_behind)):
            await intake_progress.note(self._store, self._owed)
            self._owed = None
        self._failing, self._has_polled = False, True
        self._outage.end()
        if updates and not self._is_behind:
            await asyncio.sleep(self._store.limits.pause_after_updates)

    async def _next_updates(self) -> list[Any] | None:
        """None if a deadline cuts a long poll short, since that one may be dead."""
        if self._owed or self._failing or self._is_behind:
            return await self._get_updates(0)
        # Ids may start again lower, so an offset is only ever used to confirm, and briefly.
        seconds = 1 if self._offset else POLL_SECONDS
        return await unless(self._replica.is_awaited, self._get_updates(seconds))

    async def _get_updates(self, seconds: int) -> list[Any]:
        """A raw call: `Bot.get_updates` refuses a whole batch for one missing field."""
        query = {"timeout": seconds, "allowed_updates": json.dumps(KINDS)}
        if self._offset is not None:
            query["offset"] = self._offset
        answer = SLOW_ANSWER_SECONDS if self._failing else ANSWER_SECONDS
        updates = await self._bot.request.post(
            f"{self._bot.base_url}/getUpdates?{urlencode(query)}",
            read_timeout=max(seconds, HELD_SECONDS) + answer,
        )
        return cast(list[Any], updates)

    async def _recover(self, error: TelegramError | StoreAway) -> None:
        self._failing = True
        if not isinstance(error, TimedOut):
            await asyncio.sleep(seconds_to_wait(error) or RETRY_SECONDS)
        if not self._replica.polls or isinstance(error, StoreAway | RetryAfter):
            return
        if isinstance(error, Conflict) and "webhook" in error.message.lower():
            await self._take_over_from_webhook()
        elif isinstance(error, Conflict):
            self.conflicts.note(SECOND_COPY)
        else:
            self._outage.begin(why_away(error), error)

    async def _take_over_from_webhook(self) -> None:
        try:
            await self._bot.delete_webhook(drop_pending_updates=False)
        except TelegramError as error:
            self._outage.begin(why_away(error), error)
            return
        if self._has_polled:
            self.conflicts.note(WEBHOOK_APPEARED)
        else:
            log.info("Removed the bot's webhook at Telegram, since WEBHOOK_URL is not set.")
