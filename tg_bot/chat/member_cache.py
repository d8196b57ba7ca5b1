"""Who runs each group and who is still in it, found out without holding anyone up."""

import asyncio
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from cachetools import LRUCache
from telegram import Bot, ChatMember

from tg_bot.chat import members
from tg_bot.limits import LIMITS, Limits
from tg_bot.store import Store, StoreAway, inbox
from tg_bot.tasks import Tasks

REMEMBERED_GROUPS = 2_000
REMEMBERED_PLAYERS = 50  # of each

# Each look-up earns its group a rest, and the last answer serves once too much rest is owed.
# So a quiet group is always asked afresh, and a crowd keeps its chat waiting a sixth of the time.
REST_PER_SECOND_WAITED = 5


@dataclass(slots=True)
class _Known:
    admins: frozenset[int] = frozenset()
    rested_at: float = 0
    asking: asyncio.Lock = field(default_factory=asyncio.Lock)
    seen_inside: list[int] = field(default_factory=list)  # when last checked, the latest last


class Roster:
    """It lives in memory: all that a restart costs is a look-up."""

    def __init__(self, bot: Bot, store: Store, limits: Limits = LIMITS) -> None:
        self._bot, self._store, self._limits = bot, store, limits
        self._groups: LRUCache[int, _Known] = LRUCache(REMEMBERED_GROUPS)
        self._checking: set[tuple[int, int]] = set()
        self._tasks = Tasks()

    async def close(self) -> None:
        await self._tasks.finish(0)

    async def is_admin(self, chat: int, person: int) -> bool:
        known = self._known(chat)
        async with known.asking:
            began = time.monotonic()
            if known.rested_at - began <= self._limits.most_rest_owed:
                await self._refresh(chat, person)
                now = time.monotonic()
                rest = self._limits.lookup_rest_seconds + REST_PER_SECOND_WAITED * (now - began)
                known.rested_at = max(known.rested_at, now) + rest
        return person in known.admins

    async def is_banned(self, chat: int, person: int) -> bool | None:
        member = await members.look_up(self._bot, chat, person, self._limits)
        return members.is_banned(member) if member else None

    def is_known_admin(self, chat: int, person: int) -> bool:
        return chat in self._groups and person in self._groups[chat].admins

    def note(self, chat: int, person: int, is_admin: bool) -> None:
        if known := self._groups.get(chat):
            known.admins = known.admins | {person} if is_admin else known.admins - {person}

    def call_roll(self, chat: int, people: Iterable[int]) -> None:
        for person in people:
            if (chat, person) not in self._checking:
                self._checking.add((chat, person))
                self._tasks.start(self._check(chat, person))

    async def _refresh(self, chat: int, person: int) -> None:
        if (admins := await members.admins_of(self._bot, chat, self._limits)) is not None:
            self._known(chat).admins = admins
        elif member := await members.look_up(self._bot, chat, person, self._limits):
            self.note(chat, person, members.is_admin(member))

    async def _check(self, chat: int, person: int) -> None:
        try:
            member = await members.look_up(self._bot, chat, person, self._limits)
        finally:
            self._checking.remove((chat, person))
        if not member:
            return
        known = self._known(chat)
        was_inside = person in known.seen_inside
        known.seen_inside = [other for other in known.seen_inside if other != person]
        if members.is_present(member):
            known.seen_inside = [*known.seen_inside, person][-REMEMBERED_PLAYERS:]
        # Anonymous admins and people in a channel's comments count as having left all along.
        elif was_inside or members.is_banned(member):
            await self._report_gone(chat, person)

    async def _report_gone(self, chat: int, person: int) -> None:
        """With the update that Telegram sends only to a bot that is an admin."""
        gone = {"user": {"id": person}, "status": ChatMember.LEFT}
        change = {"chat": {"id": chat}, "date": time.time(), "new_chat_member": gone}
        with suppress(StoreAway):
            await inbox.receive(self._store, [(chat, {"chat_member": change})])

    def _known(self, chat: int) -> _Known:
        return self._groups.setdefault(chat, _Known())
