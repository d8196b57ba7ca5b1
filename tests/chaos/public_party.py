"""People who do not know each other, and ask for public tables for as long as a run lasts."""

import asyncio
import time
from collections import Counter
from math import inf

from tests.chaos.party import Party
from tests.support.driver import buttons, having
from tests.support.strangers import add_stranger, giveaways
from tests.support.wire import Action, read_press
from tg_bot.store.codes import game_code

ANYONE, LOG = "🌍", "📜"
LONGEST_REST = 10  # between two games, so that tables of every size come about


class PublicParty(Party):
    def __init__(self, *usual):
        super().__init__(*usual)
        self.goes_on = True
        self.asked, self.played = Counter(), Counter()  # by person
        self.giveaways = []
        self.tg.watch(self._search)

    def _arrive(self):
        return [add_stranger(self.tg) for _ in range(self.plan.people)]

    def _place(self):
        return self.tg.add_group(self.title, [])  # they have none

    async def play(self):
        self.players.arrive()
        await asyncio.gather(*map(self._keep_playing, self.people))
        self.players.leave()
        self.ended_at = time.monotonic()

    async def play_on(self):
        self.ended_at = None
        self._ask_for_hands()
        await self.play()

    async def _keep_playing(self, person):
        while True:
            ended = self._ended(person)
            while self._ended(person) == ended:
                await self._ask(person, lambda ended=ended: self._ended(person) != ended)
            self.played[person] += 1
            if not self.goes_on:
                return
            await asyncio.sleep(self.random.uniform(0, LONGEST_REST))

    async def _ask(self, person, has_ended):
        """And wait for the ending, unless their asking may have been lost."""
        mishaps, socket = self._mishaps(), None

        def is_in_vain():
            is_cut_off = socket and socket.span.end < inf and len(page.pressed) == answers
            return has_ended() or is_cut_off or self._mishaps() != mishaps

        page = next((p for p in self.players.pages if p.person is person and p.is_watched), None)
        if page and page.seconds_to_rest <= 0:
            socket, answers = page.sockets[-1], len(page.pressed)
            page.queue("press", data=Action.ANYONE)
            self.journal.counts["tables asked for on a page"] += 1
            self.asked[person] += 1
        else:
            if not having(person.chat, ANYONE):
                self.tg.say(person, person.chat, "/play")
                await self._until("the menu", lambda: having(person.chat, ANYONE) or is_in_vain())
            for _ in range(self.random.randint(1, 2)):
                self.players.tap_if_shown(person, having(person.chat, ANYONE), ANYONE)
            self.asked[person] += 1
        await self._until("a table and its ending", is_in_vain, look_every=0.2)

    def _mishaps(self):
        return self.journal.losses + self.journal.clock_leaps

    def _ended(self, person):
        """The games' codes."""
        logs = (log for message in person.chat.messages for log in buttons(message, LOG))
        in_chat = {game_code(read_press(log.data).lobby, 1) for log in logs}
        return in_chat.union(*(page.ended for page in self.players.pages if page.person is person))

    def _search(self, chat, message, change):
        if message.from_bot and chat.person in self.people:
            self.journal.counts["messages searched for names"] += 1
            if giveaways([f"{message.html} {message.buttons}"], self.people):
                self.giveaways.append(repr(message))
