"""Slows down whoever hammers. One replica serves a chat at a time, so memory is enough for it."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from math import inf

from cachetools import LRUCache, TTLCache

from tg_bot.chat.incoming import Incoming
from tg_bot.limits import Allowance, Limit, Limits
from tg_bot.service.context import Setup
from tg_bot.store import Store, StoreAway, large_groups
from tg_bot.store.formats import Corrupt, NewerFormat
from tg_bot.store.records import GROUP, LOBBY
from tg_bot.store.unit_of_work import UnitOfWork

REMEMBERED_ALLOWANCES = 2_000
EXEMPTIONS_SECONDS = 1

# Of a chat's ignored taps. An answer only stops a button's spinner, and costs a call.
ANSWERS = Limit(burst=300, per_second=10)


class Admission(Enum):
    ADMIT = auto()
    WARN = auto()
    IGNORE = auto()


@dataclass(slots=True)
class _Allowance(Allowance):
    warned: bool = False

    def judge(self, now: float) -> Admission:
        self.warned &= self.full_at > now
        if self.take(now):
            return Admission.ADMIT
        admission = Admission.IGNORE if self.warned else Admission.WARN
        self.warned = True
        return admission


class Throttle:
    """It goes by when an update came in. By when it is handled, a slow queue would refill it."""

    def __init__(self, limits: Limits, is_exempt: Callable[[Incoming], Awaitable[bool]]) -> None:
        self._limits, self._is_exempt = limits, is_exempt
        self._allowances: LRUCache[tuple[int, int, Limit], _Allowance] = LRUCache(
            REMEMBERED_ALLOWANCES
        )

    async def judge(self, incoming: Incoming, came_at: float) -> Admission:
        # A turn's buttons are never dropped: the game itself paces them, and a deadline is near.
        if incoming.is_turn and not incoming.in_group:
            return Admission.ADMIT
        person = incoming.user.id if incoming.user else 0
        admission = self._allowance(self._limits.updates_of_a_person, incoming.chat, person).judge(
            came_at
        )
        if admission is not Admission.ADMIT or not incoming.in_group:
            return admission
        group = self._allowance(self._limits.updates_of_a_group, incoming.chat)
        if group.is_spent(came_at) and await self._is_exempt(incoming):
            return Admission.ADMIT
        return group.judge(came_at)

    def admits_inline_query(self, person: int, came_at: float) -> bool:
        """One comes for each key that they type, so they have an allowance of their own."""
        return self._allowance(self._limits.inline_queries, person, person).take(came_at)

    def may_answer_ignored(self, chat: int, came_at: float) -> bool:
        return self._allowance(ANSWERS, chat).judge(came_at) is Admission.ADMIT

    def _allowance(self, limit: Limit, chat: int, person: int = 0) -> _Allowance:
        return self._allowances.setdefault((chat, person, limit), _Allowance(limit))


class Exemptions:
    """It is asked about every update of a flood, so it reads a lobby once a second at most."""

    def __init__(self, store: Store, setup: Setup) -> None:
        self._store, self._setup = store, setup
        self._people: TTLCache[tuple[int, int | None], frozenset[int]] = TTLCache(
            inf, EXEMPTIONS_SECONDS
        )

    async def __call__(self, incoming: Incoming) -> bool:
        if incoming.user is None:
            return incoming.from_admin
        chat, person, roster = incoming.chat, incoming.user.id, self._setup.roster
        is_admin = roster.is_known_admin(chat, person)
        return is_admin or person in await self._people_in(chat, incoming.topic)

    async def _people_in(self, chat: int, topic: int | None) -> frozenset[int]:
        if (people := self._people.get((chat, topic))) is None:
            people = self._people[chat, topic] = await self._read(chat, topic)
        return people

    async def _read(self, chat: int, topic: int | None) -> frozenset[int]:
        work = UnitOfWork(self._store)
        with suppress(StoreAway, Corrupt, NewerFormat):  # an admitted update deals with these
            group = await work.get(GROUP, chat)
            lobby_id = await large_groups.lobby_in(work, group, topic) if group else None
            if lobby := await work.get(LOBBY, lobby_id):
                here = (one.id for one in lobby.members if one.is_person)
                return frozenset(filter(None, (lobby.host, *here, *lobby.playing_beside)))
        return frozenset()
