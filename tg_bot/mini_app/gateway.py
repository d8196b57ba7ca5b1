"""How the sockets reach the service, and whatever else `app.py` gives them."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from core.lobby import Lobby
from tg_bot.actions.panels import EpilogueMaker, PanelActions
from tg_bot.locales import Language
from tg_bot.service.context import Context, Setup
from tg_bot.store import Store, StoreAway
from tg_bot.store.formats import Corrupt, NewerFormat
from tg_bot.store.recent import OwnCommit
from tg_bot.store.unit_of_work import UnitOfWork

T = TypeVar("T")


# Runs a job until it commits. Returns its result, and whether it did.
Attempt = Callable[[Callable[[UnitOfWork], Awaitable[Any]]], Awaitable[tuple[Any, bool]]]


# Why someone with no place in a game may not watch it.
WatchCheck = Callable[[Lobby, int, Language, Context], Awaitable[str | None]]


class Unavailable(Exception):
    """For now. A change may or may not have been made."""


@dataclass(kw_only=True)
class Gateway:
    store: Store
    setup: Setup
    attempt: Attempt
    # The chat's side of a page's coming and going, as in `chat.sparing`.
    attend: Callable[[Context, str, int, int | None, bool], Awaitable[None]]
    depart: Callable[[Context, str, int, bool], Awaitable[None]]
    # What the features add.
    actions: PanelActions
    epilogue: EpilogueMaker
    watch_checks: Sequence[WatchCheck]

    def __post_init__(self) -> None:
        self._patience = self.setup.limits.patience_seconds
        # Under too much load the queue forms here. Behind it pages are still shown and heard in
        # time, where otherwise each would lapse, and cost a picture in its chat as well.
        self._claims = asyncio.Semaphore(self.setup.limits.claims_at_once)

    async def claim(self, job: Callable[[Context], Awaitable[T]]) -> T:
        """A `change` that makes more work, and so waits until there is room for that."""
        try:
            async with asyncio.timeout(2 * self._patience), self._claims:
                return await self.change(job)
        except TimeoutError:
            raise Unavailable from None

    async def change(self, job: Callable[[Context], Awaitable[T]]) -> T:
        """It returns once Redis has the change."""
        try:
            async with asyncio.timeout(self._patience):
                result: T
                result, has_committed = await self.attempt(lambda w: job(Context(w, self.setup)))
        except TimeoutError:
            raise Unavailable from None
        if not has_committed:
            raise Unavailable
        return result

    async def read(
        self, job: Callable[[Context], Awaitable[T]], after: OwnCommit | None = None
    ) -> T:
        """With no commit, unless a record has to be set aside."""
        work = UnitOfWork.after(self.store, after) if after else UnitOfWork(self.store)
        try:
            return await job(Context(work, self.setup))
        except Corrupt:
            return await self.change(job)
        except (StoreAway, NewerFormat):
            raise Unavailable from None
