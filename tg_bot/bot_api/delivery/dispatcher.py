"""The loop that empties the outbox."""

import asyncio
from contextlib import suppress

from tg_bot.bot_api.delivery.sender import Sender
from tg_bot.bot_api.health import DeliveryHealth
from tg_bot.store import Store, StoreAway
from tg_bot.store.outbox import Loan, Outbox, Receipt
from tg_bot.store.outgoing import Outgoing
from tg_bot.tasks import Tasks, nap

MAX_CALLS_AT_ONCE = 128
LOOK_EVERY = 0.5
# A receipt may wait this long to share the next trip to Redis, and its write to disk.
RECEIPT_WAITS = 0.03


class Dispatcher:
    def __init__(self, store: Store, outbox: Outbox, sender: Sender) -> None:
        self._wake, self._outbox, self._sender = store.has_outgoing, outbox, sender
        self.health = DeliveryHealth(store.limits)
        self._deliveries = Tasks()
        self._receipts: list[Receipt] = []
        self._reminder: asyncio.TimerHandle | None = None

    async def run(self) -> None:
        while True:
            self._wake.clear()
            try:
                wait = await self._exchange(MAX_CALLS_AT_ONCE - len(self._deliveries))
            except StoreAway:
                await asyncio.sleep(LOOK_EVERY)
            else:
                await nap(self._wake, min(wait, LOOK_EVERY))

    async def drain(self, seconds: float) -> None:
        """Let the calls under way end and record them, so that a restart repeats none."""
        await self._deliveries.finish(seconds)
        with suppress(StoreAway, TimeoutError):
            async with asyncio.timeout(1):
                await self._exchange(room=0)

    async def _exchange(self, room: int) -> float:
        if self._reminder:
            self._reminder.cancel()
        self._reminder = None
        handed_back = len(self._receipts)
        loans, wait = await self._outbox.exchange(self._receipts[:handed_back], room)
        del self._receipts[:handed_back]
        for loan, outgoing in loans:
            self._deliveries.start(self._deliver(loan, outgoing))
        return wait

    async def _deliver(self, loan: Loan, outgoing: Outgoing) -> None:
        receipt = await self._sender.deliver(loan, outgoing)
        self._receipts.append(receipt)
        self.health.note(receipt)
        if not self._reminder:
            self._reminder = asyncio.get_running_loop().call_later(RECEIPT_WAITS, self._wake.set)
