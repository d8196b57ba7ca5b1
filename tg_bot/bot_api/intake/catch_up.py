"""A deadline's question: has everything that Telegram held by then been taken in?"""

import asyncio
import time
from collections.abc import Awaitable, Callable

from tg_bot.store import Store, inbox, intake_progress
from tg_bot.store.replicas import Replica

HANDLING_SECONDS = 2
FIRST_LOOK, LONGEST_LOOK = 0.002, 0.1


async def hear(store: Store, replica: Replica, at: float) -> bool:
    """Has intake ask Telegram, and waits a little for the answer. `at` is on the deadline clock."""
    if not await intake_progress.ask(store, at):
        replica.is_awaited.set()
        if not await _within(store.limits.asking_seconds, lambda: intake_progress.ask(store, at)):
            return False
    newest = {shard: last for shard, (_, last) in (await inbox.ends(store)).items()}

    async def is_handled() -> bool:
        ends = await inbox.ends(store)
        return all(shard not in ends or ends[shard][0] > last for shard, last in newest.items())

    # Any chat may hold a pause or a vote. One that is flooded or stuck is not waited for long.
    if newest:
        await _within(HANDLING_SECONDS, is_handled)
    return True


async def _within(seconds: float, condition: Callable[[], Awaitable[bool]]) -> bool:
    give_up_at, pause = time.monotonic() + seconds, FIRST_LOOK
    while time.monotonic() < give_up_at:
        await asyncio.sleep(pause)
        if await condition():
            return True
        pause = min(2 * pause, LONGEST_LOOK)
    return False
