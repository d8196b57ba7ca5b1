"""The two loops that feed the handlers: the inbox and the timers."""

import asyncio
import logging
import time
from collections import Counter, deque
from dataclasses import dataclass

from tg_bot.service.context import Context, Setup
from tg_bot.store import Store, StoreAway, inbox, timers
from tg_bot.store.inbox import InboxEntry
from tg_bot.store.replicas import Replica
from tg_bot.store.unit_of_work import UnitOfWork
from tg_bot.tasks import InHand, Tasks, nap
from tg_bot.worker.attempts import RETRY_SECONDS, attempt
from tg_bot.worker.entries import EntryHandler

LOOK_EVERY = 0.5
LOOK_AGAIN = 0.05
MAX_ENTRIES_IN_MEMORY = 20_000
OWN_ENTRIES = 500  # that each shard may hold all the same, so that a flood stops no other
MAX_TIMERS_AT_ONCE = 64
SNOOZE_AFTER_FAULT = 60

log = logging.getLogger(__name__)


@dataclass(eq=False, slots=True)
class _Bookmark:
    """How far a shard has been read since we last took it over."""

    after: str = inbox.BEGINNING


class InboxLoop:
    """Entries of one chat are handled in order, and chats side by side.

    Each entry is handled only after the one before it has left the inbox, so the order holds
    even while two replicas both believe that a shard is theirs.
    """

    def __init__(self, store: Store, replica: Replica, handle: EntryHandler) -> None:
        self._store, self._replica, self._handle = store, replica, handle
        self._bookmarks: dict[int, _Bookmark] = {}
        self._lanes: dict[int, deque[tuple[InboxEntry, _Bookmark]]] = {}
        self._in_memory: Counter[int] = Counter()  # by shard
        self.in_hand = InHand("An update", store.limits.stuck_seconds)
        self.tasks = Tasks()

    async def run(self) -> None:
        while True:
            old = self._bookmarks
            self._bookmarks = {shard: old.get(shard, _Bookmark()) for shard in self._replica.shards}
            try:
                await self._read()
            except StoreAway:
                self._bookmarks = {}  # after a failover, entries that we have passed may be back
                await asyncio.sleep(RETRY_SECONDS)

    async def _read(self) -> None:
        if not self._bookmarks:
            self._replica.inbox_read_at = time.monotonic()
        has_room = self._in_memory.total() < MAX_ENTRIES_IN_MEMORY
        after = {
            shard: bookmark.after
            for shard, bookmark in self._bookmarks.items()
            if has_room or self._in_memory[shard] < OWN_ENTRIES
        }
        if not after:
            await asyncio.sleep(LOOK_AGAIN)
            return
        wait = LOOK_EVERY if len(after) == len(self._bookmarks) else LOOK_AGAIN
        for entry in await inbox.read(self._store, after, wait):
            bookmark = self._bookmarks[entry.shard]
            bookmark.after = entry.id
            if entry.chat not in self._lanes:
                self._lanes[entry.chat] = deque()
                self.tasks.start(self._work_off(entry.chat))
            self._lanes[entry.chat].append((entry, bookmark))
            self._in_memory[entry.shard] += 1
        self._replica.inbox_read_at = time.monotonic()

    async def _work_off(self, chat: int) -> None:
        lane = self._lanes[chat]
        try:
            while lane:
                entry, bookmark = lane.popleft()
                self._in_memory[entry.shard] -= 1
                with self.in_hand.holding(chat):
                    if self._bookmarks.get(entry.shard) is bookmark:
                        await self._handle(entry)
                    if not lane:
                        await self._handle.end_ignored(chat)
        finally:
            self._in_memory.subtract(entry.shard for entry, _ in self._lanes.pop(chat))


class TimerLoop:
    def __init__(self, store: Store, setup: Setup) -> None:
        self._store, self._setup = store, setup
        self._firing: set[str] = set()
        self._fired_again: set[str] = set()
        self.in_hand = InHand("A deadline", store.limits.stuck_seconds)
        self.tasks = Tasks()

    async def run(self) -> None:
        while True:
            self._store.has_timers.clear()
            room = MAX_TIMERS_AT_ONCE - len(self._firing)
            try:
                due, wait = await timers.borrow_due(self._store, room, LOOK_EVERY)
            except StoreAway:
                due, wait = [], RETRY_SECONDS
            for timer in due:
                if timer in self._firing:
                    self._fired_again.add(timer)
                else:
                    self._firing.add(timer)
                    self.tasks.start(self._fire(timer))
            await nap(self._store.has_timers, max(wait, 0.02))

    async def _fire(self, timer: str) -> None:
        async def handle(work: UnitOfWork) -> None:
            kind, key = timers.kind_and_key(timer)
            if kind not in self._setup.timers:  # of a feature that has been left out
                work.set_timer(timer, None)
                return
            with self.in_hand.holding(timer):
                await self._setup.timers[kind](Context(work, self._setup), key)

        async def snooze(work: UnitOfWork) -> None:
            await work.fetch()
            work.set_timer(timer, work.now.clock + SNOOZE_AFTER_FAULT)

        try:
            await attempt(self._store, None, handle)
            while timer in self._fired_again:
                self._fired_again.remove(timer)
                await attempt(self._store, None, handle)
        except Exception:
            log.exception("a timer keeps failing", extra={"timer": timer})
            await attempt(self._store, None, snooze)
        finally:
            self._firing.discard(timer)
