"""Somebody else who takes this token's updates."""

import time
from math import inf

from tg_bot import problems

# Two programs that share a token take turns to succeed, so one success proves nothing.
CALM_AFTER = 30


class Rival:
    """One clash is logged. Only a second makes the bot unwell, since it mends the first itself."""

    def __init__(self) -> None:
        self._outage = problems.Outage("Nobody else takes the bot's updates any more.")
        self._clash_at = self._clash_before_at = -inf

    def clash(self, problem: str, cause: object = None) -> None:
        self.trouble()
        self._clash_before_at, self._clash_at = self._clash_at, time.monotonic()
        self._outage.begin(problem, cause)

    def trouble(self) -> str | None:
        if time.monotonic() - self._clash_at > CALM_AFTER:
            self._outage.end()
        return self._outage.problem if self._clash_at - self._clash_before_at < CALM_AFTER else None
