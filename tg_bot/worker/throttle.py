"""Slows down whoever hammers. One replica serves a chat at a time, so memory is enough for it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import Enum, auto

from cachetools import LRUCache

from tg_bot.chat.incoming import Incoming
from tg_bot.limits import Limits
from tg_bot.rate_limits import Allowance, Limit

REMEMBERED = 2_000

# Of a chat's ignored taps. An answer only stops a button's spinner, and costs a call.
ANSWERS = Limit(burst=300, per_second=10)


class Verdict(Enum):
    ADMIT = auto()
    WARN = auto()
    IGNORE = auto()


@dataclass(slots=True)
class _Allowance(Allowance):
    warned: bool = False

    def judge(self, now: float) -> Verdict:
        self.warned &= self.full_at > now
        if self.take(now):
            return Verdict.ADMIT
        verdict = Verdict.IGNORE if self.warned else Verdict.WARN
        self.warned = True
        return verdict


class Throttle:
    """It goes by when an update came in. By when it is handled, a slow queue would refill it."""

    def __init__(self, limits: Limits, is_exempt: Callable[[Incoming], Awaitable[bool]]) -> None:
        self._limits, self._is_exempt = limits, is_exempt
        self._allowances: LRUCache[tuple[int, int, Limit], _Allowance] = LRUCache(REMEMBERED)

    async def judge(self, incoming: Incoming, came_at: float) -> Verdict:
        # A turn's buttons are never dropped: the game itself paces them, and a deadline is near.
        if incoming.is_turn and not incoming.in_group:
            return Verdict.ADMIT
        person = incoming.user.id if incoming.user else 0
        verdict = self._allowance(self._limits.updates_of_a_person, incoming.chat, person).judge(
            came_at
        )
        if verdict is not Verdict.ADMIT or not incoming.in_group:
            return verdict
        group = self._allowance(self._limits.updates_of_a_group, incoming.chat)
        if group.is_spent(came_at) and await self._is_exempt(incoming):
            return Verdict.ADMIT
        return group.judge(came_at)

    def may_answer_ignored(self, chat: int, came_at: float) -> bool:
        return self._allowance(ANSWERS, chat).judge(came_at) is Verdict.ADMIT

    def _allowance(self, limit: Limit, chat: int, person: int = 0) -> _Allowance:
        return self._allowances.setdefault((chat, person, limit), _Allowance(limit))
