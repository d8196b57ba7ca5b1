"""Telegram on a bad day: now and then a call is refused, hangs, or loses its answer."""

from collections import Counter
from math import inf

from tests.chaos.journal import Span
from tg_bot.bot_api.client import CALL_SECONDS
from tg_bot.bot_api.delivery.send_attempt import LONGEST_RETRY_SECONDS
from tg_bot.playground.faults import (
    DropAfterEffect,
    FloodWait,
    Hang,
    ProxyPage,
    ServerError,
    Silence,
)

# With their weights.
FAULTS = {
    FloodWait(1): 15,
    FloodWait(3): 3,
    ServerError(500): 10,
    ServerError(503): 10,
    ProxyPage(): 20,
    Hang(0.5): 10,
    Hang(CALL_SECONDS + 2): 1,
    DropAfterEffect(): 30,
}
# A failed poll holds up every chat, and there are many polls.
POLL_SHARE = 0.1


def is_a_message(call):
    return call.method.startswith(("send", "edit", "deleteMessage"))


class ApiFaults:
    def __init__(self, journal, random, share):
        self._journal, self._random, self.share = journal, random, share
        self.dropped_sends = Counter()
        self.sheltered = set()
        """Chats whose answers are being timed. None stands for the calls that have no chat."""
        self.storm = None
        """While set, it gives each call's fault, or something false."""
        self._told_to_wait = {}

    def __call__(self, call):
        self._check_waited(call)
        fault = self._fault_for(call)
        # An inline message's edit names no chat, and holds up no turn.
        if (is_a_message(call) and call.chat_id) or call.method == "getUpdates":
            self._note_the_delay(call, fault)
        return fault

    def _note_the_delay(self, call, fault):
        """A spoilt call holds its chat up until the next, or for as long as the bot may wait."""
        delays = self._journal.delays[call.chat_id]
        if delays and call.chat_id:
            delays[-1].end = min(delays[-1].end, call.at)
        if fault:
            lasts = CALL_SECONDS if isinstance(fault, Silence) else getattr(fault, "seconds", 0)
            delays.append(Span(call.at, call.at + min(lasts, CALL_SECONDS) + LONGEST_RETRY_SECONDS))

    def _fault_for(self, call):
        if fault := self.storm and self.storm(call):
            self._journal.counts["failed calls"] += 1
            return fault
        share = self.share * (POLL_SHARE if call.method == "getUpdates" else 1)
        if call.chat_id in self.sheltered or self._random.random() >= share:
            return None
        [fault] = self._random.choices(list(FAULTS), FAULTS.values())
        self._journal.counts["failed calls"] += 1
        if isinstance(fault, FloodWait) and is_a_message(call) and call.chat_id:
            self._told_to_wait[call.chat_id] = call.at, fault.seconds
        if isinstance(fault, DropAfterEffect) and call.method.startswith("send"):
            self.dropped_sends[call.chat_id] += 1
        return fault

    def _check_waited(self, call):
        if call.method.startswith("getChat") or call.chat_id not in self._told_to_wait:
            return
        at, seconds = self._told_to_wait.pop(call.chat_id)
        if call.at < at + seconds and not self._journal.crashes_between(at, call.at):
            calm = min((at - crash.end for crash in self._journal.crashes), default=inf)
            self._journal.problems.append(
                f"told to wait {seconds} s in chat {call.chat_id}, the bot called {call.method} "
                f"after {call.at - at:.2f} s. The last crash ended {calm:.1f} s before the 429"
            )
