"""Telegram's people: who someone is, who runs each group, and who is still in it."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from cachetools import LRUCache
from telegram import Bot, ChatMember, User
from telegram.error import ChatMigrated, TelegramError

from core.lobby import Membership
from tg_bot import locales
from tg_bot.bot_api.client import result_of
from tg_bot.bot_api.fields import Fields, each
from tg_bot.screens.names import tidy
from tg_bot.service import people
from tg_bot.service.context import Context
from tg_bot.store import Store, StoreAway, inbox
from tg_bot.store.records import PERSON, Person
from tg_bot.tasks import Tasks

REMEMBERED_GROUPS = 2_000
REMEMBERED_PLAYERS = 50  # of each

# Each look-up earns its group a rest, and the last answer serves once too much rest is owed.
# So a quiet group is always asked afresh, and a crowd keeps its chat waiting a sixth of the time.
REST_PER_SECOND_WAITED = 5


async def meet(context: Context, user: User, in_private: bool) -> Person:
    if user.first_name:
        name = tidy(user.full_name)
    else:
        name = (await context.work.get(PERSON, user.id) or Person(user.id)).name
    code = user.language_code and locales.closest(user.language_code)
    return await people.meet(context, user.id, name, user.username, code, in_private)


def id_of(member: Fields) -> int:
    return member.part("user").number("id")


def is_admin(member: Fields) -> bool:
    return member.text("status") in (ChatMember.OWNER, ChatMember.ADMINISTRATOR)


def is_banned(member: Fields) -> bool:
    return member.text("status") == ChatMember.BANNED


def is_restricted(member: Fields) -> bool:
    return member.text("status") == ChatMember.RESTRICTED


def is_present(member: Fields) -> bool:
    """Unless it plainly says otherwise."""
    if is_restricted(member):
        return member.flag("is_member", default=True)
    return member.text("status") not in (ChatMember.LEFT, ChatMember.BANNED)


@dataclass(slots=True)
class _Known:
    admins: frozenset[int] = frozenset()
    rested_at: float = 0
    asking: asyncio.Lock = field(default_factory=asyncio.Lock)
    seen_inside: list[int] = field(default_factory=list)  # when last checked, the latest last


class Roster:
    """It lives in memory: all that a restart costs is a look-up."""

    def __init__(self, bot: Bot, store: Store) -> None:
        self._bot, self._store, self._limits = bot, store, store.limits
        self._groups: LRUCache[int, _Known] = LRUCache(REMEMBERED_GROUPS)
        self._checking: set[tuple[int, int]] = set()
        self._tasks = Tasks()

    async def close(self) -> None:
        await self._tasks.finish(0)

    async def membership(self, chat: int, person: int) -> Membership:
        """One look-up, or two if that fails. For a crowd, ask `is_admin`."""
        if not (member := await self._look_up(chat, person)):
            is_listed = person in (await self._admins_of(chat) or ())
            return Membership.ADMIN if is_listed else Membership.UNKNOWN
        if is_admin(member):
            return Membership.ADMIN
        return Membership.MEMBER if is_present(member) else Membership.OUTSIDER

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
        member = await self._look_up(chat, person)
        return is_banned(member) if member else None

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

    async def _look_up(self, chat: int, person: int) -> Fields:
        """Their `ChatMember`, which is empty if Telegram will not say."""
        return Fields(await self._ask(self._bot.get_chat_member, chat, person))

    async def _admins_of(self, chat: int) -> frozenset[int] | None:
        """None if Telegram will not say. It keeps anonymous admins from a bot that is not one."""
        admins = await self._ask(self._bot.get_chat_administrators, chat)
        return None if admins is None else frozenset(map(id_of, each(admins)))

    async def _ask(
        self, method: Callable[..., Awaitable[object]], chat: int, *about: int
    ) -> object:
        ask = partial(method, read_timeout=self._limits.lookup_seconds)
        with suppress(TelegramError):
            try:
                return await result_of(ask(chat, *about))
            except ChatMigrated as moved:
                return await result_of(ask(moved.new_chat_id, *about))
        return None

    async def _refresh(self, chat: int, person: int) -> None:
        if (admins := await self._admins_of(chat)) is not None:
            self._known(chat).admins = admins
        elif member := await self._look_up(chat, person):
            self.note(chat, person, is_admin(member))

    async def _check(self, chat: int, person: int) -> None:
        try:
            member = await self._look_up(chat, person)
        finally:
            self._checking.remove((chat, person))
        if not member:
            return
        known = self._known(chat)
        was_inside = person in known.seen_inside
        known.seen_inside = [other for other in known.seen_inside if other != person]
        if is_present(member):
            known.seen_inside = [*known.seen_inside, person][-REMEMBERED_PLAYERS:]
        # Anonymous admins and people in a channel's comments count as having left all along.
        elif was_inside or is_banned(member):
            await self._report_gone(chat, person)

    async def _report_gone(self, chat: int, person: int) -> None:
        """With the update that Telegram sends only to a bot that is an admin."""
        gone = {"user": {"id": person}, "status": ChatMember.LEFT}
        change = {"chat": {"id": chat}, "date": time.time(), "new_chat_member": gone}
        with suppress(StoreAway):
            await inbox.receive(self._store, [(chat, {"chat_member": change})])

    def _known(self, chat: int) -> _Known:
        return self._groups.setdefault(chat, _Known())
