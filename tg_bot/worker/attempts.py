"""Runs a handler until its work is committed, whatever is in the way."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import TypeVar

from tg_bot import metrics
from tg_bot.chat.reports import write_off
from tg_bot.store import Store, StoreAway
from tg_bot.store.formats import Corrupt, NewerFormat
from tg_bot.store.inbox import InboxEntry
from tg_bot.store.unit_of_work import LostRace, UnitOfWork

T = TypeVar("T")

RETRY_SECONDS = 0.5
NEWER_FORMAT_SECONDS = 3
TRIES_FOR_OWN_FAULT = 3

log = logging.getLogger(__name__)


async def attempt(
    store: Store,
    entry: InboxEntry | None,
    handle: Callable[[UnitOfWork], Awaitable[T]],
    may_guess: bool = False,
) -> tuple[T | None, bool]:
    """The handler's result, and whether its work counted: a repeated entry's does not.

    Only the first try `may_guess`. Only a fault in our own code ends the trying, by being raised.
    """
    faults = 0
    while True:
        try:
            try:
                work, may_guess = UnitOfWork(store, entry, may_guess), False
                result = await handle(work)
                return result, await work.commit()
            except Corrupt as corrupt:
                await _set_aside(UnitOfWork(store), corrupt)
        except LostRace:
            continue
        except StoreAway:
            await asyncio.sleep(RETRY_SECONDS)
        except NewerFormat as error:
            log.warning("waiting for a newer release", extra={"cause": str(error)})
            if entry is None:
                return None, False  # the timer comes due again
            await asyncio.sleep(NEWER_FORMAT_SECONDS)
        except Exception:
            faults += 1
            if faults == TRIES_FOR_OWN_FAULT:
                raise


async def _set_aside(work: UnitOfWork, corrupt: Corrupt) -> None:
    if not (key := await work.set_aside(corrupt)):
        return
    await write_off(work, corrupt)
    await work.commit()
    metrics.SET_ASIDE.inc()
    log.error(
        "set aside a corrupt record",
        extra={"record": f"{corrupt.kind}:{corrupt.id}", "cause": str(corrupt), "kept_at": key},
    )
