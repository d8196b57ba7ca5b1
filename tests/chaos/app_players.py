"""People who also play in the Mini App, knowing nothing but what their pages and chats show."""

import asyncio
import re
import time
from contextlib import suppress
from dataclasses import dataclass
from math import inf

from yarl import URL

from tests.chaos.pages import Arrival, Page
from tests.chaos.players import HASTY_TURN_SECONDS, Players
from tests.support.button_player import CHOICES, buttons
from tests.support.waiting import until
from tests.support.wire import Deed
from tg_bot.playground.chats import Person
from tg_bot.screens.app_links import CODE_PATTERN
from tg_bot.tasks import cancel

APP = "🎮"
# How long a page stays after the last ending.
LINGER_SECONDS = 1
# Of a fickle person's own turns, and of all other changes on their page.
LEAVES_ON_TURN, LEAVES_BETWEEN_TURNS = 0.2, 0.02
SILENT = "gone silent"
WAYS_TO_LEAVE = {"hidden": 11, "closed": 7, SILENT: 2}


@dataclass(frozen=True, slots=True)
class Departure:
    at: float
    person: Person
    how: str
    shown: Arrival


class AppPlayers(Players):
    """The steady keep their page in front. The fickle come and go, and the rest stay in chat."""

    def __init__(self, *usual, fleet, is_mixed):
        super().__init__(*usual)
        self._fleet, random = fleet, self.random
        self._users, self._fickle = set(self.people), set()
        if is_mixed:
            users = random.sample(self.people, random.randint(1, len(self.people)))
            self._users, self._fickle = set(users), set(users[::2])
        self.spectator = self.tg.add_person("Spectator") if random.random() < 0.5 else None
        self._page_of, self._tasks = {}, []
        self._is_over = False
        self._furthest = {}  # by page
        self._decided = {}  # the last turn on which each person's mood was drawn
        self._dawdles_until = {}

    # For the party

    def arrive(self):
        self._is_over = False

    def are_up_to_date(self, message, has_one_ending=True):
        """With the group's last word: its one game's ending, or a crowd's full lobby."""
        since = self.seen[message][0 if has_one_ending else -1].at + LINGER_SECONDS

        def fits(state):
            if has_one_ending:
                return state["result"] and state["result"]["headline"] in message.text
            return state["result"] or not state["board"]

        def is_up_to_date(page):
            if not (page.state and fits(page.state)):
                return False
            page.queue("beat")  # or a frozen replica's old ending would do
            return page.arrivals[-1].at > since

        return all([is_up_to_date(page) for page in self.pages if page.is_open])  # noqa: C419

    def leave(self):
        self._is_over = True
        self.stayed = [page for page in self.pages if page.is_open]
        for page in self.pages:
            page.close()

    async def go_home(self):
        await super().go_home()
        await cancel(*self._tasks)

    # In the chats

    def see(self, message, change):
        super().see(message, change)
        person = message.chat.person
        if change == "delete":
            return
        if not buttons(message, APP):
            return
        for reader in [person] if person else [*self.people, self.spectator]:
            is_invited = reader in self._users or (reader and reader is self.spectator)
            is_between_turns = person and change == "send" and not buttons(message, *CHOICES)
            if is_invited and (reader not in self._page_of or is_between_turns):
                self._to_the_app(reader, message)
            elif is_invited and not person and change == "send":
                self._watch_on(self._page_of[reader], message)

    def _tap_choice(self, message, button):
        person, roll = message.chat.person, self.random.random()
        page = self._page_of.get(person)
        if time.monotonic() < self._dawdles_until.get(person, 0):
            self._soon(self.patience, self._take_turn, message)
            return
        if person in self._fickle and not (page and page.is_watched):
            if roll < 0.3:
                self.journal.counts["changes to the app in mid-turn"] += 1
                self._to_the_app(person, message)
                self._soon(self.patience, self._take_turn, message)
                return
            if roll < 0.7:  # and both are played, as by someone with two devices
                delay = self.random.uniform(0, 0.1)
                asyncio.get_running_loop().call_later(delay, self._to_the_app, person, message)
        super()._tap_choice(message, button)

    def _to_the_app(self, person, message):
        page = self._page_of.get(person)
        if self._is_over or self.gone_home:
            return
        if page and page.is_open:
            if not page.attentive:
                page.set_visible(True)
        elif buttons(message, APP):
            code, start = self._link_in(message, person)
            # The stand-in's clock may be days ahead of the bot's.
            init_data = self.tg.init_data(person, start, auth_date=time.time())
            used_until = page.allowance_used_until if page else 0
            page = Page(self._fleet, self.journal, self.random, person, code, init_data)
            page.allowance_used_until = used_until  # the limit is the person's
            self._page_of[person] = page
            self.pages.append(page)
            for job in (page.run(), self._sit_at(page)):
                self._tasks.append(task := asyncio.create_task(job))
                task.add_done_callback(self._note_a_failure)

    def _watch_on(self, page, message):
        """A watch link is for one game, so someone who reconnects too late needs the next one."""
        code, _ = self._link_in(message, page.person)
        # A late ending's link would rightly take them back.
        if page.is_open and not page.has_a_seat and code not in page.games_shown:
            page.open(code)

    def _link_in(self, message, person):
        """The game's code, if it has one, and the `start_param` that Telegram would sign."""
        query = URL(self.tg.launch_url(person, buttons(message, APP)[0])).query
        start = query.get("tgWebAppStartParam")
        game = start or query.get("game")
        return game and re.match(CODE_PATTERN, game)[0], start

    def _note_a_failure(self, task):
        if not task.cancelled() and task.exception():
            self.journal.problems.append(f"{self.group}: a page met {task.exception()!r}")

    # On a page

    async def _sit_at(self, page):
        while page.is_open:
            page.changed.clear()
            if not (page.is_watched and page.state["board"] and await self._act(page)):
                await page.changed.wait()

    async def _act(self, page):
        """False if there is nothing to do but look."""
        is_news = self._furthest.get(page) != _situation(page)
        if is_news:
            self._furthest[page] = _situation(page)
            self.changed_at = time.monotonic()
        if wanted := page.deeds.keys() & {Deed.COME_BACK, Deed.RESUME}:
            if await self._think(page, self.random.uniform(0, 0.5)):
                await self._await_the_outcome(page, page.ask("deed", deed=min(wanted)))
            return True
        if page.moves:
            await self._play_a_turn(page)
            return True
        if is_news:
            self._look_on(page)
        return False

    async def _play_a_turn(self, page):
        person, random, wait = page.person, self.random, self.random.uniform(0, 0.03)
        turn = page.code, page.turn
        if self._decided.get(person) != turn:
            self._decided[person] = turn
            if person in self._fickle and random.random() < LEAVES_ON_TURN:
                if await self._think(page, random.uniform(0, 0.3)):
                    self._leave(page)
                return
            if self.hasty and (mood := random.random()) < 0.08:
                lateness = HASTY_TURN_SECONDS if mood < 0.02 else random.uniform(-0.3, 0.1)
                wait = HASTY_TURN_SECONDS + lateness
                self._dawdles_until[person] = time.monotonic() + wait
        is_still_due = await self._think(page, wait)
        self._dawdles_until.pop(person, None)
        if is_still_due:
            await self._move(page)

    async def _move(self, page):
        roll = self.random.random()
        if roll > 0.97 and self.hasty and Deed.PAUSE in page.deeds:
            page.ask("deed", deed=Deed.PAUSE)
        request = self._play_any_card(page)
        if roll < 0.04:
            self.journal.counts["two socket moves at once"] += 1
            self._play_any_card(page)
        elif roll < 0.06:
            page.disconnect()
        await self._await_the_outcome(page, request)

    def _play_any_card(self, page):
        self.journal.counts["socket moves"] += 1
        card, target = self.random.choice(page.moves)
        return page.ask("move", card=card, target=target)

    def _look_on(self, page):
        state, roll = page.state, self.random.random()
        if page.seconds_to_rest > -1:
            return
        if page.person in self._fickle and roll < LEAVES_BETWEEN_TURNS:
            self._leave(page)
        elif state["result"] and state["result"]["can_replay"] and roll < 0.2:
            page.queue("replay", game=page.code)
        elif roll > 0.99:
            page.queue(self.random.choice(("games", "rules")))
        elif roll > 0.98 and state["reactions"]:
            page.queue("react", emoji=self.random.choice(state["reactions"]))

    def _leave(self, page):
        [how] = self.random.choices(list(WAYS_TO_LEAVE), WAYS_TO_LEAVE.values())
        self.journal.counts[f"pages {how}"] += 1
        self.departures.append(Departure(time.monotonic(), page.person, how, page.state_arrival))
        if how == "hidden":
            page.set_visible(False)
        elif how == "closed":
            page.close()
        else:
            page.go_silent()

    async def _think(self, page, seconds):
        """Whether the page still shows the same afterwards."""
        situation = _situation(page)
        seconds = max(seconds, page.seconds_to_rest)
        return not await _within(seconds, page, lambda: _situation(page) != situation)

    async def _await_the_outcome(self, page, request):
        situation = _situation(page)

        def has_moved_on():
            return request.socket.span.end < inf or _situation(page) != situation

        await until(page.changed, lambda: request.done is not None or has_moved_on(), look_every=1)
        await _within(self.patience if request.done else 1, page, has_moved_on)


def _situation(page):
    if not (page.is_watched and (board := page.state["board"])):
        return None
    return page.code, board["turn_number"], board["is_paused"], set(page.deeds), page.moves


async def _within(seconds, page, condition):
    """Whether it has come true by then."""
    with suppress(TimeoutError):
        await until(page.changed, condition, seconds, look_every=1)
    return condition()
