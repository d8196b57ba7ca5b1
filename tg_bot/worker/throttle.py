"""Slows down whoever hammers. One replica serves a chat at a time, so memory is enough for it."""

import time
from collections import OrderedDict
from dataclasses import dataclass
from enum import Enum, auto

from tg_bot.handlers.incoming import Incoming

REMEMBERED = 2_000


@dataclass(frozen=True, slots=True)
class Limit:
    burst: int
    per_second: float


PERSON = Limit(burst=30, per_second=3)
GROUP = Limit(burst=100, per_second=10)


class Verdict(Enum):
    ADMIT = auto()
    WARN = auto()
    IGNORE = auto()


@dataclass(slots=True)
class _Allowance:
    limit: Limit
    full_at: float = 0
    warned: bool = False

    def take(self, now: float) -> Verdict:
        if self.full_at <= now:
            self.full_at, self.warned = now, False
        if self.full_at - now <= (self.limit.burst - 1) / self.limit.per_second:
            self.full_at += 1 / self.limit.per_second
            return Verdict.ADMIT
        verdict = Verdict.IGNORE if self.warned else Verdict.WARN
        self.warned = True
        return verdict


class Throttle:
    def __init__(self) -> None:
        self._allowances: OrderedDict[tuple[int, int | None], _Allowance] = OrderedDict()

    def judge(self, incoming: Incoming) -> Verdict:
        # A turn's buttons are never dropped: the game itself paces them, and a deadline is near.
        if incoming.is_turn:
            return Verdict.ADMIT
        now, person = time.monotonic(), incoming.user.id if incoming.user else 0
        verdict = self._allowance(incoming.chat, person, PERSON).take(now)
        if verdict is Verdict.ADMIT and incoming.in_group:
            return self._allowance(incoming.chat, None, GROUP).take(now)
        return verdict

    def _allowance(self, chat: int, person: int | None, limit: Limit) -> _Allowance:
        allowance = self._allowances.pop((chat, person), None) or _Allowance(limit)
        self._allowances[chat, person] = allowance
        if len(self._allowances) > REMEMBERED:
            self._allowances.popitem(last=False)
        return allowance
