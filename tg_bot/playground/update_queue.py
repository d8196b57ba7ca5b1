"""The updates that wait for the bot until it confirms them."""

import asyncio
from collections import OrderedDict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, takewhile
from typing import Any

from .clock import Clock
from .errors import Refusal, conflict

TAP_LIFETIME = 150
LIFETIMES = {"callback_query": TAP_LIFETIME, "inline_query": 30}
UPDATE_LIFETIME = 24 * 3600
REPEATABLE_UPDATES = 10_000
FIRST_UPDATE_ID = 500_000_001
# Telegram ignores an offset that is further than this ahead of its own numbering.
OFFSET_SLACK = 10


@dataclass(eq=False, slots=True)
class Update:
    id: int
    body: dict[str, Any]
    chat_id: int | None
    expires: float
    out_of_order: bool
    """Its id may be below the bot's offset, which must not confirm it unseen."""
    seen: bool = False

    @property
    def lane(self) -> object:
        """A webhook gets one person's taps in order, and one chat's other updates."""
        tap = self.body.get("callback_query")
        tapper = tap.get("from") if isinstance(tap, dict) else None
        return ("taps", tapper.get("id")) if isinstance(tapper, dict) else self.chat_id


class UpdateQueue:
    def __init__(self, clock: Clock) -> None:
        self.allowed: list[str] = []
        """The kinds that the bot asked for. Empty means the default: all that we make."""
        self.last_id: int | None = None
        self.stirred = asyncio.Event()
        """Set whenever there may be something new to deliver."""
        self._clock = clock
        self._next_id = FIRST_UPDATE_ID
        self._renumbered = False
        self._held = False
        self._waiting: OrderedDict[Update, None] = OrderedDict()
        self._recent: OrderedDict[int, Update] = OrderedDict()
        self._poller: asyncio.Future[Refusal | None] | None = None

    def __len__(self) -> int:
        now = self._clock.now()
        return sum(update.expires > now for update in self._waiting)

    def offer(self, kind: str, payload: dict[str, Any], chat_id: int) -> int | None:
        """Queue an update if the bot wants its kind, and return its id."""
        if self.allowed and kind not in self.allowed:
            return None
        return self.push({kind: payload}, chat_id)

    def push(self, body: dict[str, Any], chat_id: int | None = None) -> int:
        """Queue a raw update, numbered for you if it has no `update_id`, and return its id."""
        numbered = "update_id" in body
        if not numbered:
            body = {"update_id": self._next_id, **body}
            self._next_id += 1
        update = self._enqueue(body, chat_id, out_of_order=numbered or self._renumbered)
        self.last_id = update.id
        self._recent[update.id] = update
        if len(self._recent) > REPEATABLE_UPDATES:
            self._recent.popitem(last=False)
        return update.id

    def repeat(self, update_id: int) -> None:
        original = self._recent[update_id]
        self._enqueue(original.body, original.chat_id, out_of_order=True)

    def renumber(self, next_id: int) -> None:
        """As Telegram may after a quiet week."""
        self._next_id = next_id
        self._renumbered = True

    def hold(self) -> None:
        self._held = True

    def release(self) -> None:
        self._held = False
        self._wake()

    def clear(self) -> None:
        self._waiting.clear()

    def remove(self, update: Update) -> None:
        self._waiting.pop(update, None)

    def is_deliverable(self, update: Update) -> bool:
        return update in self._waiting and update.expires > self._clock.now()

    def peek(self, limit: int) -> list[Update]:
        """The oldest updates that may be delivered now."""
        if self._held:
            return []
        expired: list[Update] = []
        fresh = list(islice(self._fresh(expired), limit))
        for update in expired:
            self.remove(update)
        return fresh

    def confirm(self, offset: int) -> None:
        """Forget what the `offset` of a getUpdates call confirms."""
        # Ids can repeat and fall. An offset from an earlier numbering confirms only what it names,
        # and an update from one comes before every current offset.
        highest = self._next_id + OFFSET_SLACK
        for update in list(takewhile(lambda one: one.seen or one.id < offset, self._waiting)):
            if offset <= highest:
                is_below = update.id < offset or update.id > highest
            else:
                is_below = update.id == offset - 1
            if is_below and (update.seen or not update.out_of_order):
                self.remove(update)

    async def poll(self, limit: int, timeout: float) -> list[dict[str, Any]]:
        self.interrupt_poll(
            conflict(
                "terminated by other getUpdates request; "
                "make sure that only one bot instance is running"
            )
        )
        if timeout > 0 and not self.peek(1):
            self._poller = poller = asyncio.get_running_loop().create_future()
            await asyncio.wait([poller], timeout=timeout)
            if poller.cancelled():
                await asyncio.Future()  # until the bot hangs up
            if poller.done() and (refusal := poller.result()):
                raise refusal
        updates = self.peek(limit)
        for update in updates:
            update.seen = True
        return [update.body for update in updates]

    def abandon_poll(self) -> None:
        """The long poll under way dies unnoticed, as when a NAT forgets its connection."""
        if self._poller:
            self._poller.cancel()

    def interrupt_poll(self, refusal: Refusal | None = None) -> None:
        if self._poller and not self._poller.done():
            self._poller.set_result(refusal)

    def _enqueue(self, body: dict[str, Any], chat_id: int | None, *, out_of_order: bool) -> Update:
        lifetime = next((LIFETIMES[kind] for kind in LIFETIMES if kind in body), UPDATE_LIFETIME)
        expires = self._clock.now() + lifetime
        update = Update(body["update_id"], body, chat_id, expires, out_of_order)
        self._waiting[update] = None
        self._wake()
        return update

    def _fresh(self, expired: list[Update]) -> Iterator[Update]:
        now = self._clock.now()
        for update in self._waiting:
            if update.expires > now:
                yield update
            else:
                expired.append(update)

    def _wake(self) -> None:
        if not self._held:
            self.stirred.set()
            self.interrupt_poll()
