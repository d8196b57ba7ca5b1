"""A day's deal is looked for once, by the replica that gets its timer, and then stored for all."""

import asyncio
import logging
import resource
import secrets
from functools import lru_cache, partial

from core.challenges.deals import Deal, deal_from, searched_again
from core.lobby.state import MINUTE
from tg_bot.features.daily.storage import DEAL
from tg_bot.service import thinking
from tg_bot.service.context import Context
from tg_bot.store.timers import LOAN_SECONDS, timer_name
from tg_bot.store.unit_of_work import UnitOfWork

CPU_SECONDS = 10
WAIT_SECONDS = 50  # any longer, and the bot would report itself stuck
TIMER = "deal"

log = logging.getLogger(__name__)


async def ask_for(work: UnitOfWork, day: int) -> Deal | None:
    """None until it is found. The next day's is looked for too, so that nobody waits for that."""
    await work.fetch(DEAL.key(day), DEAL.key(day + 1))
    for wanted, due_at in ((day, 0), (day + 1, work.now.clock + MINUTE)):
        if not await _ready(work, wanted):
            work.start_timer(timer_name(TIMER, wanted), due_at)
    return await _ready(work, day)


async def _ready(work: UnitOfWork, day: int | str) -> Deal | None:
    deal = await work.get(DEAL, day)
    return deal if deal and _holds(deal) else None


@lru_cache(maxsize=4)  # it plays the whole line again
def _holds(deal: Deal) -> bool:
    return deal.holds


async def search(context: Context, day: str) -> None:
    work, timer = context.work, timer_name(TIMER, day)
    if not await _ready(work, day):
        try:
            work.put(DEAL, day, await _search_apart(work, timer, await work.get(DEAL, day)))
        except thinking.FAILURES as error:
            log.warning(
                "The search for a day's deal has failed, and is tried again in a minute. "
                "If this repeats, check the free memory and CPU.",
                extra={"cause": type(error).__name__},
            )
            await _hold(work, timer, MINUTE)
            return
    work.set_timer(timer, None)


def find_deal() -> Deal:
    """The seeds are secret and random, so neither the source nor the date tells the deal."""
    while not (deal := deal_from(secrets.randbits(128))):
        pass
    return deal


def _find_within_limit(outdated: Deal | None) -> Deal:
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
    return (outdated and searched_again(outdated)) or find_deal()


async def _search_apart(work: UnitOfWork, timer: str, outdated: Deal | None) -> Deal:
    """The timer stays on loan meanwhile. If we are killed, another replica soon has it."""
    job = partial(_find_within_limit, outdated)
    searching = asyncio.create_task(thinking.in_own_process(job, WAIT_SECONDS))
    try:
        while not searching.done():
            await _hold(work, timer, LOAN_SECONDS)
            await asyncio.wait([searching], timeout=1)
        return searching.result()
    finally:
        searching.cancel()


async def _hold(work: UnitOfWork, timer: str, seconds: float) -> None:
    step = work.beside()
    await step.fetch()
    step.set_timer(timer, step.now.clock + seconds)
    await step.commit()
