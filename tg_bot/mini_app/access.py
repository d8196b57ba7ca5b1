"""Who may watch a game, live or replayed. Holding its link is enough, with three exceptions."""

import asyncio
from collections.abc import Hashable
from functools import partial
from math import inf

from cachetools import TTLCache

from tg_bot.locales import Language
from tg_bot.mini_app.gateway import Gateway
from tg_bot.service import watching
from tg_bot.service.watching import Snapshot

LOOKUPS_AT_ONCE = 16
ANSWER_SECONDS = 60


class Access:
    """Telegram tells only some bots of a ban, so it is asked about each watcher at each deal."""

    def __init__(self, gateway: Gateway) -> None:
        self._gateway, self._lookups = gateway, asyncio.Semaphore(LOOKUPS_AT_ONCE)
        # By person and occasion.
        self._answers: TTLCache[tuple[int, Hashable], asyncio.Task[bool]] = TTLCache(
            inf, ANSWER_SECONDS
        )
        self._banned: set[tuple[int, int]] = set()  # it stands while Telegram will not say

    async def why_not(self, snapshot: Snapshot, person: int, t: Language) -> str | None:
        """Raises `Unavailable`."""
        if snapshot.lobby.parent and not snapshot.parent:
            snapshot = await self._gateway.read(partial(watching.look_around, seen=snapshot))
        if person in snapshot.insiders:
            return None
        if snapshot.keeps_out(person) or await self._is_banned(snapshot, person):
            return t("You can't watch here until you are let back in.")
        for check in () if snapshot.has_seated(person) else self._gateway.watch_checks:
            if why := await self._gateway.read(partial(check, snapshot.played, person, t)):
                return why
        return None

    def doubt(self, person: int) -> None:
        """They have gone from some group."""
        for key in [key for key in self._answers if key[0] == person]:
            self._answers.pop(key, None)

    async def _is_banned(self, snapshot: Snapshot, person: int) -> bool:
        if not (place := snapshot.lobby.place):
            return False
        key = person, snapshot.occasion
        if not (answer := self._answers.get(key)):
            answer = self._answers[key] = asyncio.create_task(self._look_up(place.chat, person))
        return await asyncio.shield(answer)

    async def _look_up(self, chat: int, person: int) -> bool:
        async with self._lookups:
            is_banned = await self._gateway.setup.roster.is_banned(chat, person)
        if is_banned:
            self._banned.add((chat, person))
        elif is_banned is not None:
            self._banned.discard((chat, person))
        return (chat, person) in self._banned
