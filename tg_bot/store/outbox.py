"""Delivery's side of the outbox: borrow messages within Telegram's limits, and hand them back."""

import logging
import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from math import ceil
from typing import TypeVar

from tg_bot.store.connection import Store, named
from tg_bot.store.formats import Corrupt, Kind, NewerFormat
from tg_bot.store.inbox import envelope
from tg_bot.store.outgoing import (
    OUTGOING,
    REMOVAL,
    REPORT,
    SLOT,
    TRAIL,
    Outgoing,
    Report,
    Slot,
    Trail,
)

T = TypeVar("T")

FILE_ID_SECONDS = 30 * 24 * 3600
BEGIN_CALL_WITHIN = 5  # less than a lease, and with the call itself no more than a loan
SLOW_UPLOAD = 0.1  # by this much, before it is worth a trip to Redis
PRIVATE_BURST = 2
GROUP_BURST_SHARE = 0.3
LONGEST_BURST = 1000  # an interval is at least 1 ms, so more would keep a chat's pace for long
CALLS_TIMED = 50
ENOUGH_CALLS = 5
# The quickest call may itself have been slow one way, while the next is quick that way.
MARGIN = 0.015
LONGEST_SPREAD = 1

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Rates:
    overall_per_second: int = 30
    group_per_minute: int = 20
    private_per_second: float = 1

    def pace(self, chat: int) -> tuple[float, int]:
        """The seconds between calls to a chat, and how many may come at once after a lull."""
        if chat > 0:
            return 1 / self.private_per_second, max(PRIVATE_BURST, int(self.private_per_second))
        # The burst is paid for by a slower pace, so that no minute holds more than the limit.
        burst = ceil(self.group_per_minute * GROUP_BURST_SHARE)
        return 60 / (self.group_per_minute + 1 - burst), burst


@dataclass(frozen=True, slots=True)
class Loan:
    """A chat's oldest message. No other of that chat is lent until this one is handed back."""

    chat: int
    id: str
    name: str
    stamp: str
    repost: str | None  # set when a new message is wanted
    slot: Slot
    clock: float
    asked_at: float  # by `time.monotonic`
    trail: Trail = field(default_factory=Trail)  # of the lobby that the slot's name begins with

    @property
    def is_running_out(self) -> bool:
        """As after a freeze. Another replica may by now have shown something newer."""
        return time.monotonic() - self.asked_at > BEGIN_CALL_WITHIN


@dataclass(frozen=True, slots=True)
class Receipt:
    loan: Loan
    slot: Slot | None  # None forgets it
    settled: bool = True  # otherwise the message is tried again
    called: bool = True  # whether it counts against the limits
    sent_anew: bool = False
    wait: float = 0
    follow_up: Outgoing | None = None
    report: Report | None = None
    trail: Trail | None = None  # None leaves it as it is
    gives_way: bool = False  # the chat's other messages need not wait for it
    failure: str | None = None  # why the call failed, if Telegram never judged it
    answered_at: float = field(default_factory=time.monotonic, compare=False)


class CallTimes:
    """How long calls take. Too low a guess wastes some of the limit, and too high draws a 429."""

    def __init__(self, at_most: float, enough: int = ENOUGH_CALLS) -> None:
        self._at_most, self._enough = at_most, enough
        self._recent: deque[float] = deque(maxlen=CALLS_TIMED)

    def note(self, seconds: float) -> None:
        self._recent.append(seconds)

    @property
    def least(self) -> float:
        if len(self._recent) < self._enough:
            return 0
        return max(0, min(self._at_most, min(self._recent) - MARGIN))

    @property
    def spread(self) -> float:
        """How much longer than `least` nine calls in ten take."""
        if len(self._recent) < self._enough:
            return 0
        usual = sorted(self._recent)[(len(self._recent) - 1) * 9 // 10]
        return min(usual - self.least, LONGEST_SPREAD)


class Outbox:
    def __init__(self, store: Store, replica: str, rates: Rates) -> None:
        self._store, self._replica, self._rates = store, replica, rates
        self._last_asked = self._last_answered = 0  # exchanges, by number
        self._unreadable: list[Receipt] = []
        # More than the first burst, which is slow for its new connections.
        self.calls = CallTimes(at_most=0.5, enough=CALLS_TIMED)
        self.uploads = CallTimes(at_most=3)

    async def exchange(
        self, receipts: Sequence[Receipt], room: int
    ) -> tuple[list[tuple[Loan, Outgoing]], float]:
        """Returns up to `room` messages, and the seconds until more are ready. Safe to repeat."""
        asked_at = time.monotonic()
        self._last_asked += 1
        reply = await self._store.run(
            "exchange",
            done=[self._for_script(receipt) for receipt in (*receipts, *self._unreadable)],
            room=room,
            replica=self._replica,
            number=self._last_asked,
            answered=self._last_answered,
            spread=int(self.uploads.spread * 1000),
            per_second=self._rates.overall_per_second,
            duration=int(self.calls.least * 1000),
        )
        exchanged, self._last_answered = named(reply), self._last_asked
        self._unreadable, loans = [], []
        for lent in map(named, exchanged["lent"]):
            chat = lent["chat"]
            loan = Loan(
                chat=int(chat),
                id=lent["loan"],
                name=lent["name"],
                stamp=lent["stamp"],
                repost=lent["repost"],
                slot=read_or_blank(SLOT, lent["record"]),
                clock=exchanged["clock"] / 1000,
                asked_at=asked_at,
                trail=read_or_blank(TRAIL, lent["trail"]),
            )
            try:
                loans.append((loan, OUTGOING.read(loan.name, lent["json"])))
            except Corrupt as error:
                log.error("dropped a corrupt message", extra={"chat": chat, "reason": str(error)})
                self._unreadable.append(Receipt(loan, loan.slot, called=False))
            except NewerFormat:
                pass  # the loan runs out, and a newer replica gets its chance
        return loans, exchanged["wait"] / 1000

    async def book_upload(self, loan: Loan) -> float:
        """A message is lent as a plain call. Returns the seconds until it may be an upload."""
        # Until some are timed, each is booked for now: its place may have lapsed as it was drawn.
        are_timed = self.uploads.spread > 0
        if are_timed and self.uploads.least - self.calls.least < SLOW_UPLOAD:
            return 0
        wait: int = await self._store.run(
            "rebook",
            loan=loan.id,
            duration=int(self.uploads.least * 1000),
            spread=int(self.uploads.spread * 1000),
            per_second=self._rates.overall_per_second,
        )
        self._store.has_outgoing.set()  # its old place is free
        return wait / 1000

    async def file_id(self, name: str) -> str | None:
        file_id: str | None = await self._store.call("GET", f"file:{name}")
        return file_id

    async def remember_file(self, name: str, file_id: str | None) -> None:
        await self._store.call("SET", f"file:{name}", file_id or "", "EX", FILE_ID_SECONDS)

    def _for_script(self, receipt: Receipt) -> dict[str, object]:
        loan, report = receipt.loan, receipt.report
        interval, burst = self._rates.pace(loan.chat)
        return {
            "chat": str(loan.chat),
            "loan": loan.id,
            "name": loan.name,
            "slot": loan.name.removeprefix(REMOVAL),
            "stamp": loan.stamp,
            "settled": receipt.settled,
            "called": receipt.called,
            "ago": int((time.monotonic() - receipt.answered_at) * 1000),
            "wait": ceil(receipt.wait * 1000),
            "gives_way": receipt.gives_way,
            "interval": ceil(interval * 1000),
            "head_start": ceil(interval * 1000) * (min(burst, LONGEST_BURST) - 1),
            # Lua reads false as absent, and null as present.
            "reposted": loan.repost if receipt.sent_anew and loan.repost else False,
            "record": SLOT.write(receipt.slot) if receipt.slot else False,
            "trail": _written(receipt.trail) if receipt.trail else False,
            "follow_up": receipt.follow_up.for_script() if receipt.follow_up else False,
            "report": envelope(loan.chat, "report", REPORT.write(report)) if report else False,
        }


def read_or_blank(kind: Kind[T], text: str | None) -> T:
    """What cannot be read costs a repeated or undeleted message, and is written afresh."""
    with suppress(Corrupt, NewerFormat):
        if text:
            return kind.read("", text)
    return kind.shape()


def _written(trail: Trail) -> str:
    return TRAIL.write(trail) if trail.messages else ""
