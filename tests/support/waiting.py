"""Waiting for something that an event gives reason to look for."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from tg_bot.tasks import nap

T = TypeVar("T")


async def until(
    changed: asyncio.Event,
    find: Callable[[], T | None],
    timeout: float | None = None,
    look_every: float | None = None,
) -> T:
    """Returns what `find` found. `look_every` is for what can come about with no event."""
    async with asyncio.timeout(timeout):
        while not (found := find()):
            changed.clear()
            await (nap(changed, look_every) if look_every else changed.wait())
    return found


async def until_polled_twice(tg):
    """So the poll under way is a long one, with nothing to confirm."""
    polls = tg.counts["getUpdates"]
    await tg.until(lambda: tg.counts["getUpdates"] > polls)
    await tg.until(lambda: tg.calls[-1].method == "getUpdates" and not tg.calls[-1].status)
