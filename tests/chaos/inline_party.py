"""Friends who play through an inline message, in a chat that the bot is not in."""

import time
from functools import partial

from tests.chaos.party import END, Party
from tests.support.driver import buttons

JOIN, START = "✋", "▶️"


class InlineParty(Party):
    """A tap too many does no harm here, so they tap again whenever all has gone quiet."""

    message = None
    _has_a_pace = False

    def _place(self):
        if len(self.people) == 2:
            return self.tg.add_direct_chat(*self.people)
        return self.tg.add_group(self.title, self.people)

    async def play(self):
        for person in self.people:
            while not any(m.from_bot for m in person.chat.messages):
                self.tg.say(person, person.chat, "/start")
                await self._briefly("the menu", lambda chat=person.chat: chat.messages[-1].from_bot)
        while not self.message:
            query = self.tg.type_query(self.people[0], self.group)
            if await self._briefly("inline results", query.answered.is_set):
                self.message = self.tg.send_result(query, query.results[0])
        await self._play()

    async def play_on(self):
        self.ended_at, self._games_left = None, max(self._games_left, 1)
        self._ask_for_hands()
        await (self._play() if self.message else self.play())

    async def _play(self):
        self.players.arrive()
        while self._games_left:
            await self._play_a_game(since=time.monotonic())
            self._games_left -= 1
            self.journal.counts["endings of inline games"] += 1
        self.players.leave()
        self.ended_at = time.monotonic()

    async def _play_a_game(self, since):
        message, versions = self.message, self.players.seen[self.message]

        def is_over():
            return any(one.at > since and buttons(one, END) for one in versions)

        def are_seated():
            return buttons(message, START) and all(
                p.first_name in message.text for p in self.people
            )

        self.players.tap_if_shown(self.people[0], message, END)
        while not is_over():
            for person in self.people:
                self.players.send_tap(person, message, buttons(versions[0], JOIN)[0])
            await self._briefly("seats", lambda: are_seated() or is_over())
            for person in self.people:  # after a day's outage, any of them may be the host
                self._has_a_pace = self._has_a_pace or await self._choose_the_pace(person)
            if not self._has_a_pace:
                continue
            # After a failover or a late edit, the message may be a game ahead or behind.
            for start in list(dict.fromkeys(b for one in versions for b in buttons(one, START)))[
                -2:
            ]:
                self.players.send_tap(self.random.choice(self.people), message, start)
            await self._briefly("the winner", is_over)

    async def _choose_the_pace(self, host):
        """They are not hasty, so no turn may run out, and the bot's own pace is 3 s."""
        pace, asked_after = self.scenario.pace, host.chat.last_message_id

        def on_panel(words):
            recent = (m for m in reversed(host.chat.messages) if m.id > asked_after)
            return next((m for m in recent if any(words in b.text for b in m.buttons)), None)

        self.tg.say(host, host.chat, "/settings")
        for sign in ("⏳ Pace", f"⏳ {pace}"):
            if not await self._briefly(sign, partial(on_panel, sign)):
                return False
            self.players.tap_if_shown(host, on_panel(sign), sign)
        return await self._briefly("the pace", partial(on_panel, f"{pace} ✓"))

    async def _briefly(self, what, condition):
        """Whether it has come true before all went quiet."""
        since, players = time.monotonic(), self.players

        def is_quiet():
            return time.monotonic() - max(since, players.changed_at) > players.patience

        await self._until(what, lambda: condition() or is_quiet(), look_every=0.1)
        return condition()
