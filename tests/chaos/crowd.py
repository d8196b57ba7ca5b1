"""The evening of a group with more people than seats: a line, games side by side, and cups."""

import re
import time
from dataclasses import replace

from tests.chaos.party import END, Party
from tests.chaos.plans import CUP, SPLIT, START
from tests.support.driver import buttons
from tests.support.wire import Action, read_press
from tg_bot.playground.chats import Button

JOIN, OPEN_LOBBY = "✋", "Run for your lives!"
_SEATS, _LINE = re.compile(r"^\d\. .*", re.MULTILINE), re.compile(r"In line: \d+\n(.*)")


class Crowd(Party):
    """A round lasts from one lobby that lists everyone to the next, since only the free are in it.

    Each is known by its 👥 button, which is never the same for two.
    """

    def __init__(self, *usual):
        super().__init__(*usual)
        self._rounds = set()
        self._spent = set()  # the rounds whose lobby can only be a stray copy or a late one
        self._doubts_met = None

    async def play_on(self):
        self.ended_at = self._doubts_met = None
        self._ask_for_hands()
        await self._play()

    async def _play(self):
        self.players.arrive()
        lobby = await self._gather()
        while (played := len(self._rounds - {_round_of(lobby)})) < len(self.plan.rounds):
            if not played:
                await self._choose_settings()
            way = self.plan.rounds[played]
            if lobby is self._full_lobby():  # or it was ahead of a game that a failover gave back
                self._begin(lobby, way)
            lobby = await self._gather(way.then)
        await self._until(
            "the end on every page",
            lambda: self.players.are_up_to_date(lobby, has_one_ending=False),
        )
        self.players.leave()
        self.ended_at = time.monotonic()

    def _begin(self, lobby, way):
        self._rounds.add(_round_of(lobby))
        self._spent.add(_round_of(lobby))
        seated, in_line = self._named_in(_SEATS, lobby), self._named_in(_LINE, lobby)
        for sign in way.taps:
            person = self.random.choice(seated if sign == START else in_line)
            self.players.send_tap(person, lobby, _way_to_start(lobby, sign))

    async def _gather(self, wish=None):
        """Through whatever games are on, until everyone is back."""

        def has_news():
            is_in_doubt = self._doubts_met != self._doubts()
            return is_in_doubt or self._new_endings() or (wish and self._showing(wish))

        while True:
            await self._until("everyone", lambda: has_news() or self._full_lobby())
            if self._doubts_met != self._doubts():
                await self._call_everyone()
            elif endings := self._new_endings():
                self._ask_for_more(endings[0])
            elif line := wish and self._showing(wish):
                for person in self.random.sample(self._named_in(_LINE, line), 2):
                    self.players.tap_if_shown(person, line, wish)
                wish = None
            else:
                return self._full_lobby()

    async def _call_everyone(self):
        """All tap at once, so they race for the seats. Those who are playing must be refused."""
        self._doubts_met, self._after = self._doubts(), self.group.last_message_id
        self._spent.clear()
        self.tg.say(self.people[0], self.group, "/newgame")
        endings = len(self._new_endings())
        await self._until(
            "the lobby", lambda: self._showing(JOIN) or len(self._new_endings()) > endings
        )
        if not (message := self._showing(JOIN)):  # the answer was a board, whose game has ended
            self._doubts_met = None
            return
        [join], untold = buttons(message, JOIN), self.people
        while untold and not self._full_lobby():
            taps = {person: self.players.send_tap(person, message, join) for person in untold}
            await self._follow_links(taps)
            untold = [person for person, tap in taps.items() if not tap.answered.is_set()]

    def _ask_for_more(self, ending):
        """Among the hasty, anyone may have lost their place to autopilot."""
        self._endings.add(ending)
        self.journal.counts["endings"] += 1
        players = [person for person in self.people if person.first_name in ending.text]
        for person in players if self.plan.hasty else [self.random.choice(players)]:
            self.players.tap_if_shown(person, ending, END)
        if board := self._showing(f"{JOIN} Join the next game"):
            self.players.tap_if_shown(self.random.choice(self.people), board, JOIN)

    # Looking

    def _doubts(self):
        """It changes when taps may have been lost, or the lobby's message set back."""
        return self.journal.losses, len(self.journal.thaws)

    def _new_endings(self):
        return [m for m in self.group.messages if buttons(m, END) and m not in self._endings]

    def _full_lobby(self):
        lobby = self._showing("🚪", "🔔")
        if (
            not (lobby and OPEN_LOBBY in lobby.text and buttons(lobby, SPLIT))
            or _round_of(lobby) in self._spent
        ):
            return None
        listed = self._named_in(_SEATS, lobby) + self._named_in(_LINE, lobby)
        return lobby if len(listed) == len(self.people) else None

    def _is_under_way(self):
        return not self._full_lobby()

    def _named_in(self, part, message):
        text = " ".join(part.findall(message.text))
        return [person for person in self.people if person.first_name in text]


def _round_of(lobby):
    return buttons(lobby, SPLIT)[0].data


def _way_to_start(lobby, sign):
    """▶️ and 🏆 lie behind ⋯. To race with 👥, they are sent as if that were open already."""
    [split] = buttons(lobby, SPLIT)
    press = read_press(split.data)
    behind = {START: replace(press, action=Action.START, turn=0), CUP: replace(press, choice="cup")}
    return Button(sign, data=behind[sign].data) if sign in behind else split
