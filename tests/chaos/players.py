"""People who know nothing but what their chats show, and answer whatever asks for a tap."""

import asyncio
import time
from collections import defaultdict

from tests.chaos.journal import LoggedTap, MessageVersion
from tests.support.button_player import CHOICES, ButtonPlayer, buttons, needs_a_target
from tests.support.looking import hand_in
from tests.support.wire import read_press

HASTY_TURN_SECONDS = 3
BACK, RESUME, PAUSE, MORE = "🙋", "▶️ Resume", "⏸ Pause", "⋯"


class Players(ButtonPlayer):
    """The people of one group. Hasty ones have short turns, and dawdle, doze and pause."""

    def __init__(self, tg, journal, random, people, group, hasty, patience):
        super().__init__(tg, random)
        self.journal = journal
        self.people, self.group, self.hasty, self.patience = people, group, hasty, patience
        self.seen = defaultdict(list)
        self.taps = []
        self._plays_in = {}  # the lobby of each person's latest turn
        self._pictured = {}  # by file id
        self.changed = asyncio.Event()
        self.changed_at = time.monotonic()
        self.gone_home = False
        self.pages, self.departures = [], []
        self.intruders = []
        """Strangers' pages on their games."""
        self.stayed = []
        """The pages that were open to the end."""

    def arrive(self):
        """Their chats are always at hand."""

    def are_up_to_date(self, message, has_one_ending=True):
        return True

    def leave(self):
        """They go on reading their chats."""

    async def go_home(self):
        self.gone_home = True

    def see(self, message, change):
        self.changed.set()
        self.changed_at = time.monotonic()
        if change == "delete":
            return
        version = MessageVersion(
            self.changed_at,
            message.text,
            message.buttons,
            self._look_at(message),
            bool(message.photo),
        )
        self.seen[message].append(version)
        if message.chat.person and buttons(message, *CHOICES):
            self._plays_in[message.chat.person] = _lobby_of(message, *CHOICES)
            self._soon(self.random.uniform(0, 0.03), self._take_turn, message)
        elif message.chat.person and buttons(message, BACK):
            self._soon(self.random.uniform(0, 1), self._come_back, message)
        elif buttons(message, PAUSE):
            self._soon(self.random.uniform(0, 0.1), self._pause, message)
        elif buttons(message, RESUME):
            self._soon(self.random.uniform(0, 0.3), self._resume, message)

    def send_tap(self, person, message, button):
        tap = super().send_tap(person, message, button)
        self.taps.append(LoggedTap(time.monotonic(), person, message, button, tap))
        self.journal.unanswered.add(tap)
        self.journal.counts["taps"] += 1
        return tap

    def showing(self, *signs, after=0):
        """Of the group's messages with such a button, the one that changed last."""
        fitting = [m for m in self.group.messages if m.id > after and buttons(m, *signs)]
        return max(fitting, key=lambda message: self.seen[message][-1].at, default=None)

    def _look_at(self, message):
        if not message.photo:
            return []
        if message.file.id not in self._pictured:
            self._pictured[message.file.id] = cards = hand_in(message.photo)
            self.journal.counts["hands read off pictures"] += bool(cards)
        return self._pictured[message.file.id]

    def _soon(self, seconds, act, message, *details):
        """Act on a message, unless it has changed by then."""
        version = len(self.seen[message])

        def if_unchanged():
            if not (self.gone_home or message.deleted) and len(self.seen[message]) == version:
                act(message, *details)

        asyncio.get_running_loop().call_later(seconds, if_unchanged)

    def _take_turn(self, message):
        button = self.pick(message)
        # The reminders edit the message, so the mood must outlast its versions.
        mood = hash((message.chat.id, message.id)) % 100 if self.hasty else 100
        wait = 0
        if mood < 8 and not needs_a_target(button):
            lateness = HASTY_TURN_SECONDS if mood < 2 else self.random.uniform(-0.05, 0.1)
            deadline = self.seen[message][0].at + HASTY_TURN_SECONDS
            wait = deadline + lateness - time.monotonic()
        self._soon(wait, self._tap_choice, message, button)

    def _tap_choice(self, message, button):
        person, roll = message.chat.person, self.random.random()
        if roll > 0.97:
            self.tap_if_shown(person, self.showing("👀"), MORE if self.hasty else "👀")
        self.send_tap(person, message, button)
        if roll < 0.04:
            self.journal.counts["two taps at once"] += 1
            self.send_tap(person, message, self.pick(message))
        self._soon(self.patience, self._take_turn, message)

    def _come_back(self, message, losses=None):
        if losses != self.journal.losses:
            self.tap_if_shown(message.chat.person, message, BACK)
        self._soon(self.patience, self._come_back, message, self.journal.losses)

    def _pause(self, menu):
        self.tap_if_shown(self._someone_for(menu, PAUSE), menu, PAUSE)

    def _resume(self, message):
        self.tap_if_shown(self._someone_for(message, RESUME), message, RESUME)
        self._soon(self.patience, self._resume, message)

    def _someone_for(self, message, sign):
        lobby = _lobby_of(message, sign)
        its_own = [person for person in self.people if self._plays_in.get(person) == lobby]
        return message.chat.person or self.random.choice(its_own or self.people)


def _lobby_of(message, *signs):
    return read_press(buttons(message, *signs)[0].data).lobby
