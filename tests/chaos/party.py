"""One group's evening: gather, choose the settings, and play a few games."""

import time
from functools import partial

from tests.chaos.app_players import AppPlayers
from tests.chaos.players import Players
from tests.support.driver import NAMES, buttons
from tests.support.nights import CROWD
from tests.support.waiting import until

BOARD, END = "👀", "🔁"
PANEL = ("✅ Done", "↩️ Back")
LOBBY = ("🚪", "🔔")  # an empty one has no 🚪


class Party:
    def __init__(self, tg, journal, random, scenario, plan, title, fleet):
        self.tg, self.journal, self.random, self.scenario = tg, journal, random, scenario
        self.title, self.plan = title, plan
        self.people = self._arrive()
        self.group = self._place()
        usual = tg, journal, random, self.people, self.group, plan.hasty, scenario.patience
        self.players = (
            AppPlayers(*usual, fleet=fleet, is_mixed=plan.app == "mixed")
            if plan.app
            else Players(*usual)
        )
        self.waiting_for = "its turn to begin"
        self.began_at, self.ended_at = time.monotonic(), None
        self._games_left = plan.games
        self._endings = set()
        self._asked = []  # taps on ✋ whose answer may yet bring a link
        self._after = 0  # older messages of the group are history

    def _arrive(self):
        names = CROWD if self.plan.rounds else NAMES
        return [self.tg.add_person(name) for name in names[: self.plan.people]]

    def _place(self):
        return self.tg.add_group(self.title, self.people, supergroup=self.random.random() < 0.5)

    async def play(self):
        self.tg.add_bot(self.group)
        for person in self.people:
            if self.random.random() < 0.5:
                self.tg.say(person, person.chat, "/start")
        await self._play()

    async def play_on(self):
        """What people do when a failover has left their screens ahead of the game."""
        self._endings.clear()
        self._after, self.ended_at = self.group.last_message_id, None
        self._ask_for_hands()
        self._games_left = max(self._games_left, 1)  # the last game may be open again
        await self._play()

    def _ask_for_hands(self):
        for person in self.people:
            self.tg.say(person, person.chat, "/hand")

    async def _play(self):
        host = self.people[0]
        self.players.arrive()
        self.tg.say(host, self.group, "/newgame")
        while self._games_left:
            await self._until("the lobby", lambda: self._showing(*LOBBY) or self._is_under_way())
            await self._gather()
            await self._start()
            ending = await self._until("the winner", self._ending)
            self._endings.add(buttons(ending, END)[0].data)
            self._after = ending.id
            self.journal.counts["endings"] += 1
            self._games_left -= 1
            if self._games_left:
                await self._insist(
                    "a rematch",
                    lambda ending=ending: self.players.tap_if_shown(host, ending, END),
                    lambda: self._showing(*LOBBY),
                )
        await self._until("the ending on every page", lambda: self.players.are_up_to_date(ending))
        self.players.leave()
        self.ended_at = time.monotonic()

    async def _gather(self):
        await self._seat()
        await self._add_computers()
        if not self._endings:
            await self._choose_settings()

    async def _seat(self):
        """All tap at once, and follow their links at once, so the joins race on every shard."""

        def is_done():
            return len(self._seated()) == len(self.people) or self._is_under_way()

        while not is_done():
            absent = [person for person in self.people if person not in self._seated()]
            losses = self.journal.losses
            taps = {person: self._tap_lobby(person, "✋") for person in absent}
            await self._follow_links(taps)
            if all(tap and tap.answered.is_set() for tap in taps.values()):
                # They have all been told, so nobody taps again.
                await self._until("seats", lambda n=losses: is_done() or self.journal.losses != n)

    async def _add_computers(self):
        def missing():
            return self.plan.computers - self._lobby_text().count("🤖")

        await self._insist(
            "computers",
            lambda: [self._tap_lobby(self._host(), "🤖") for _ in range(missing())],
            lambda: missing() <= 0,
        )

    async def _choose_settings(self):
        pace = self.scenario.pace
        steps = [("⚡", "Quick ✓")] * self.plan.quick
        steps += [] if self.plan.hasty else [("⏳ Pace", "No limit"), (f"⏳ {pace}", f"{pace} ✓")]
        steps += [("⋯", "Board:"), ("🖼", "Board: picture")] * self.plan.pictures

        def on_panel(words):
            """A late copy of the panel may be newer than the one that they have gone on in."""
            recent = (m for m in reversed(self.group.messages) if m.id > self._after)
            panels = (m for m in recent if buttons(m, *PANEL))
            return next((m for m in panels if any(words in b.text for b in m.buttons)), None)

        def tap(sign):
            self._tap_as_once_shown(self._host(), on_panel(sign) or self._showing(*PANEL), sign)

        def ask_for_the_panel():
            self.tg.say(self._host(), self.group, "/settings")

        await self._insist("settings", ask_for_the_panel, lambda: on_panel("Done"))
        for sign, result in steps:
            await self._insist(result, partial(tap, sign), partial(on_panel, result))

    async def _start(self):
        def start():
            seated = self._seated()
            for person in self.random.choices(seated, k=self.random.randint(1, 2) * bool(seated)):
                self._tap_lobby(person, "▶️")

        await self._insist("the start", start, lambda: False)

    # Looking

    def _showing(self, *signs):
        return self.players.showing(*signs, after=self._after)

    def _lobby_text(self):
        lobby = self._showing(*LOBBY)
        return lobby.text if lobby else ""

    def _seated(self):
        text = self._lobby_text()
        return [person for person in self.people if f". {person.first_name}" in text]

    def _host(self):
        text = self._lobby_text()
        return next((p for p in self.people if f"{p.first_name} 👑" in text), self.people[0])

    def _ending(self):
        ending = self._showing(END)
        return ending if ending and buttons(ending, END)[0].data not in self._endings else None

    def _is_under_way(self):
        boards = (m for m in self.group.messages if m.id > self._after and buttons(m, BOARD))
        lobby = self._showing(*LOBBY)
        return any(not lobby or board.id > lobby.id for board in boards) or self._ending()

    # Tapping and waiting

    def _tap_lobby(self, person, sign):
        return self._tap_as_once_shown(person, self._showing(*LOBBY), sign)

    def _tap_as_once_shown(self, person, message, sign):
        """A late edit may have set the message back to before it offered this button."""
        for version in reversed(self.players.seen[message]) if message else ():
            if fitting := buttons(version, sign):
                return self.players.send_tap(person, message, fitting[0])
        return None

    async def _insist(self, what, act, is_done):
        """Act once, and again only if the tap may have been lost before it reached the bot."""

        def is_over():
            return is_done() or self._is_under_way()

        while not is_over():
            losses = self.journal.losses
            act()
            await self._until(what, lambda n=losses: is_over() or self.journal.losses != n)

    async def _follow_links(self, taps):
        """Those that answer each person's tap, or an earlier one that a restart held up."""

        def are_answered():
            return all(tap and tap.answered.is_set() for tap in taps.values())

        give_up_at = time.monotonic() + self.players.patience
        await self._until(
            "an answer", lambda: time.monotonic() > give_up_at or are_answered(), look_every=0.1
        )
        self._asked += [(person, tap) for person, tap in taps.items() if tap]
        for person, url in {person: tap.url for person, tap in self._asked if tap.url}.items():
            self.tg.open_link(person, url)
        for person in taps if self.tg.main_web_app else ():  # seated, even if the link was lost
            if not person.chat.has_bot:
                self.tg.say(person, person.chat, "/start")
        self._asked = [(person, tap) for person, tap in self._asked if not tap.answered.is_set()]

    async def _until(self, what, condition, look_every=1):
        self.waiting_for = what
        return await until(self.players.changed, condition, look_every=look_every)
