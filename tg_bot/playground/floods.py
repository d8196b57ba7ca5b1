"""Telegram's flood limits on sends, edits and deletes."""

import math
from collections import deque
from dataclasses import dataclass

from .chats import Chat
from .errors import too_many_requests


@dataclass(frozen=True, slots=True)
class FloodLimits:
    overall_per_second: int = 30
    group_per_minute: int = 20
    private_per_second: float = 1
    private_burst: int = 3


class _Window:
    """At most `count` calls in any `seconds`."""

    def __init__(self, count: int, seconds: float) -> None:
        self._calls: deque[float] = deque(maxlen=count)
        self._seconds = seconds

    def wait(self, now: float) -> float:
        full = len(self._calls) == self._calls.maxlen
        return self._calls[0] + self._seconds - now if full else 0

    def spend(self, now: float) -> None:
        self._calls.append(now)


class _Pace:
    """A steady rate that a short burst may run ahead of."""

    def __init__(self, per_second: float, burst: int) -> None:
        self._interval = 1 / per_second
        self._head_start = (burst - 1) * self._interval
        self._due = -math.inf

    def wait(self, now: float) -> float:
        return self._due - self._head_start - now

    def spend(self, now: float) -> None:
        self._due = max(self._due, now) + self._interval


class FloodGate:
    def __init__(self, limits: FloodLimits) -> None:
        self._limits = limits
        self._overall = _Window(limits.overall_per_second, 1)
        self._by_chat: dict[int, _Window | _Pace] = {}

    def admit(self, chat: Chat, now: float) -> None:
        """Count one call to `chat`, or refuse it with the time left to wait."""
        if chat.id not in self._by_chat:
            self._by_chat[chat.id] = self._limit_for(chat)
        in_chat = self._by_chat[chat.id]
        wait = max(self._overall.wait(now), in_chat.wait(now))
        if wait > 0:
            raise too_many_requests(math.ceil(wait))
        self._overall.spend(now)
        in_chat.spend(now)

    def _limit_for(self, chat: Chat) -> _Window | _Pace:
        if chat.kind in ("private", "direct"):
            return _Pace(self._limits.private_per_second, self._limits.private_burst)
        return _Window(self._limits.group_per_minute, 60)
