"""The two loops that feed the handlers: the inbox and the timers."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from tg_bot.service.context import Context, Setup
from tg_bot.service.timers import on_timer
from tg_bot.store import Store, StoreAway, inbox, timers
from tg_bot.store.inbox import Letter
from tg_bot.store.replicas import Replica
from tg_bot.store.work import Work
from tg_bot.tasks import Tasks, nap
from tg_bot.worker.attempts import RETRY_SECONDS, attempt

LOOK_EVERY = 0.5
MAX_LETTERS_IN_MEMORY = 10_000
MAX_TIMERS_AT_ONCE = 64
SNOOZE_AFTER_FAULT = 60

log = logging.getLogger(__name__)


@dataclass(eq=False, slots=True)
class _Bookmark:
    """How far a shard has been read since we last took it over."""

    after: str = inbox.BEGINNING


class InboxLoop:
    """Letters of one chat are handled in order, and chats side by side.

    Each letter is handled only after the one before it has left the inbox, so the order holds
    even while two replicas both believe that a shard is theirs.
    """

    def __init__(
        self, store: Store, replica: Replica, handle: Callable[[Letter], Awaitable[None]]
    ) -> None:
        self._store, self._replica, self._handle = store, replica, handle
        self._bookmarks: dict[int, _Bookmark] = {}
        self._lanes: dict[int, deque[tuple[Letter, _Bookmark]]] = {}
        self._in_memory = 0
        self.tasks = Tasks()

    async def run(self) -> None:
        while True:
            old = self._bookmarks
            self._bookmarks = {shard: old.get(shard, _Bookmark()) for shard in self._replica.shards}
            try:
                await self._read()
            except StoreAway:
                self._bookmarks = {}  # after a failover, letters that we have passed may be back
                await asyncio.sleep(RETRY_SECONDS)

    async def _read(self) -> None:
        if not self._bookmarks:
            self._replica.inbox_read_at = time.monotonic()
        if not self._bookmarks or self._in_memory > MAX_LETTERS_IN_MEMORY:
            await asyncio.sleep(0.05)
            return
        after = {shard: bookmark.after for shard, bookmark in self._bookmarks.items()}
        for letter in await inbox.read(self._store, after, LOOK_EVERY):
            bookmark = self._bookmarks[letter.shard]
            bookmark.after = letter.id
            if letter.chat not in self._lanes:
                self._lanes[letter.chat] = deque()
                self.tasks.start(self._work_off(letter.chat))
            self._lanes[letter.chat].append((letter, bookmark))
            self._in_memory += 1
        self._replica.inbox_read_at = time.monotonic()

    async def _work_off(self, chat: int) -> None:
        lane = self._lanes[chat]
        try:
            while lane:
                letter, bookmark = lane.popleft()
                self._in_memory -= 1
                if self._bookmarks.get(letter.shard) is bookmark:
                    await self._handle(letter)
        finally:
            self._in_memory -= len(self._lanes.pop(chat))


class TimerLoop:
    def __init__(self, store: Store, setup: Setup) -> None:
        self._store, self._setup = store, setup
        self._firing: set[str] = set()
        self._fired_again: set[str] = set()
        self.tasks = Tasks()

    async def run(self) -> None:
        while True:
            self._store.has_timers.clear()
            room = MAX_TIMERS_AT_ONCE - len(self._firing)
            try:
                due, wait = await timers.borrow_due(self._store, room, LOOK_EVERY)
            except StoreAway:
                due, wait = [], RETRY_SECONDS
            for lobby in due:
                if lobby in self._firing:
                    self._fired_again.add(lobby)
                else:
                    self._firing.add(lobby)
                    self.tasks.start(self._fire(lobby))
            await nap(self._store.has_timers, max(wait, 0.02))

    async def _fire(self, lobby: str) -> None:
        async def handle(work: Work) -> None:
            await on_timer(Context(work, self._setup), lobby)

        async def snooze(work: Work) -> None:
            await work.fetch()
            work.set_timer(lobby, work.now.clock + SNOOZE_AFTER_FAULT)

        try:
            await attempt(self._store, None, handle)
            while lobby in self._fired_again:
                self._fired_again.remove(lobby)
                await attempt(self._store, None, handle)
        except Exception:
            log.exception("a timer keeps failing", extra={"lobby": lobby})
            await attempt(self._store, None, snooze)
        finally:
            self._firing.discard(lobby)
