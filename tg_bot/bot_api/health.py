"""Tells when messages are not getting out, or someone else takes the updates, and says so."""

import logging
import time
from math import inf

from tg_bot import problems
from tg_bot.limits import Limits
from tg_bot.store.outbox import Receipt

OUTAGE_FAILURES = 3
# Longer than a call and the pause before its retry: by then another replica has got through.
FORGET_AFTER = 45
LONG_FLOOD_WAIT = 30
# Two programs that share a token take turns to succeed, so one success proves nothing.
CALM_AFTER = 30

NOT_GETTING_OUT = (
    "Messages are not getting through to Telegram. Check the network, HTTPS_PROXY and "
    "BOT_API_URL. Still trying."
)
ONE_IS_STUCK = "A message keeps failing. The chat's others go ahead of it. Still trying."
TOLD_TO_WAIT = (
    "Telegram makes a chat wait long. If this goes on, lower the RATE_ settings, and check that "
    "nothing else sends with this token."
)

log = logging.getLogger(__name__)


class DeliveryHealth:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._outage = problems.Outage("Messages are getting through again.")
        self._failures = 0  # since the last call that got through
        self._first_at = self._last_at = 0.0
        self._has_got_through = False

    def trouble(self) -> str | None:
        self._forget_old_failures()
        return self._outage.problem

    def note(self, receipt: Receipt) -> None:
        if receipt.failure:
            self._failed(receipt)
        elif receipt.called:
            self._failures, self._has_got_through = 0, True
            self._outage.end()
        if receipt.wait >= LONG_FLOOD_WAIT:
            log.warning(TOLD_TO_WAIT, extra={"chat": receipt.loan.chat, "seconds": receipt.wait})

    def _failed(self, receipt: Receipt) -> None:
        self._forget_old_failures()
        loan, now = receipt.loan, time.monotonic()
        # A message that failed before others got through says nothing about the network.
        if self._failures or not loan.slot.failures or not self._has_got_through:
            self._first_at = self._first_at if self._failures else now
            self._failures, self._last_at = self._failures + 1, now
            has_lasted = now - self._first_at >= self._limits.outage_seconds
            if self._failures >= OUTAGE_FAILURES and has_lasted:
                self._outage.begin(NOT_GETTING_OUT, receipt.failure)
        if loan.slot.failures + 1 == self._limits.stuck_after_failures and not self._outage:
            where = {"chat": loan.chat, "slot": loan.name, "cause": receipt.failure}
            log.warning(ONE_IS_STUCK, extra=where)

    def _forget_old_failures(self) -> None:
        if self._failures and time.monotonic() - self._last_at > FORGET_AFTER:
            self._failures = 0
            self._outage.end()


class Conflicts:
    """With someone else who takes this token's updates.

    One is logged. Only a second makes the bot unwell, since it mends the first itself.
    """

    def __init__(self) -> None:
        self._outage = problems.Outage("Nobody else takes the bot's updates any more.")
        self._last_at = self._previous_at = -inf

    def note(self, problem: str, cause: object = None) -> None:
        self.trouble()
        self._previous_at, self._last_at = self._last_at, time.monotonic()
        self._outage.begin(problem, cause)

    def trouble(self) -> str | None:
        if time.monotonic() - self._last_at > CALM_AFTER:
            self._outage.end()
        return self._outage.problem if self._last_at - self._previous_at < CALM_AFTER else None
