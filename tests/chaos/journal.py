"""What a run showed, tapped and broke, written down as it happens for the checks to read."""

import time
from collections import Counter, defaultdict
from contextlib import contextmanager
from dataclasses import dataclass, field
from math import inf

from core import Card
from tests.support.wire import read_press
from tg_bot.playground.chats import Button, Message, Person, Tap

# A call that ended this shortly before a crash may not have been recorded yet.
UNRECORDED_SECONDS = 5
# In this time a thawed replica finishes the calls that it was in the middle of.
WAKING_SECONDS = 2


class Broken(Exception):
    """The bot has broken a promise, and the run cannot go on."""


@dataclass(frozen=True, slots=True)
class MessageVersion:
    """One version of one of the bot's messages."""

    at: float
    text: str
    buttons: list[Button]
    pictured: list[Card]  # the hand in its picture
    has_picture: bool = False  # a text may be edited into a picture later

    @property
    def presses(self):
        return [read_press(button.data) for button in self.buttons if button.data]


@dataclass(frozen=True, slots=True)
class LoggedTap:
    at: float
    person: Person
    message: Message
    button: Button
    query: Tap  # as Telegram has it, with the answer


@dataclass(slots=True)
class Span:
    start: float = field(default_factory=time.monotonic)
    end: float = inf


@dataclass(frozen=True, slots=True)
class Failover:
    """What happened within `span` never reached the new master."""

    span: Span
    kept: dict  # the games that the new master had, by lobby and number
    lost: dict  # and those that the old one had


class Journal:
    def __init__(self):
        self.counts = Counter()
        self.timings = defaultdict(list)
        self.problems = []
        self.crashes = []
        self.failovers = []
        self.thaws = []
        self.snapshots = defaultdict(list)
        """Of each crowd's records, by its chat."""
        self.delays = defaultdict(list)
        """The spans for which spoilt calls held each chat up. None has those of the polls."""
        self.released_at = {}
        """When the taps that were held up reached the Bot API."""
        self.unanswered = set()
        self.excused = set()
        """Taps that may never have counted, through no fault of the bot's."""
        self.losses = 0
        self.clock_leaps = 0  # forward, which looks like an outage and so ends a wait for a table
        """How often taps have been excused, which is when people have reason to tap again."""

    @contextmanager
    def crash(self):
        """A time in which a call may have been made and not recorded."""
        self.crashes.append(span := Span())
        yield
        span.end = time.monotonic()

    def crashes_between(self, start, end):
        return sum(
            crash.start - UNRECORDED_SECONDS <= end and start <= crash.end for crash in self.crashes
        )

    def seconds_undelayed(self, start, end, *chats):
        """How much of that time no spoilt call of these chats explains."""
        spans = sorted((one.start, one.end) for chat in chats for one in self.delays[chat])
        seconds = 0
        for since, until in (*spans, (end, end)):
            seconds += max(0, min(since, end) - start)
            start = max(start, until)
        return seconds

    def excuse(self, taps):
        self.excused.update(taps)
        self.losses += 1

    def still_unanswered(self):
        self.unanswered = {tap for tap in self.unanswered if not tap.answered.is_set()}
        return set(self.unanswered)

    def was_lost(self, at):
        return any(loss.span.start <= at <= loss.span.end for loss in self.failovers)

    def reached_telegram(self, tap):
        return self.released_at.get(tap.query, tap.at)

    def follows_a_thaw(self, at):
        return any(thaw <= at <= thaw + WAKING_SECONDS for thaw in self.thaws)

    def measure(self, what, since):
        self.timings[what].append(time.monotonic() - since)
