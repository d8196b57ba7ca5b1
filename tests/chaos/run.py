"""One scenario from start to end: the servers, the parties, the faults, and then the checks."""

import asyncio
import time
from contextlib import AsyncExitStack, suppress
from random import Random

from tests.chaos import checks, snapshots
from tests.chaos.api_faults import ApiFaults
from tests.chaos.challengers import Challenger, find_deal, store_deal
from tests.chaos.crowd import Crowd
from tests.chaos.databases import SentinelRedis, SingleRedis
from tests.chaos.fleet import Fleet
from tests.chaos.inline_party import InlineParty
from tests.chaos.journal import Broken, Journal
from tests.chaos.party import Party
from tests.chaos.plans import Plan
from tests.chaos.players import HASTY_TURN_SECONDS
from tests.chaos.public_party import PublicParty
from tests.chaos.quiet_faults import step_the_clock
from tests.support.clocks import SteppingRedis
from tests.support.driver import CHOICES, having
from tests.support.servers import NO_LIMITS
from tg_bot.features.public import queue
from tg_bot.operations.listener import allow_many_sockets
from tg_bot.playground import StandIn
from tg_bot.playground.faults import Latency
from tg_bot.playground.floods import FloodLimits
from tg_bot.store import Store, StoreAway
from tg_bot.store.address import client_for
from tg_bot.store.inbox import SHARDS
from tg_bot.store.status import read_status
from tg_bot.tasks import cancel

STUCK_SECONDS = 90
# Fewer than a game takes, so that the faults are over a little before the games.
TAPS_PER_GAME = 35
# What the same move takes in the chat, where a card may need a target.
TAPS_PER_SOCKET_MOVE = 1.5


class Run:
    def __init__(self, scenario, seed, folder):
        self.scenario, self.folder, self.journal = scenario, folder, Journal()
        self._seed = f"{seed} {scenario.name}"
        self.random = Random(f"{self._seed} faults")
        self.groups, self.challengers, self.inline, self.public = [], [], [], []
        self._evenings, self._background = {}, []
        self._listeners = {}
        self._outage_ends_at = 0

    @property
    def parties(self):
        return [*self.groups, *self.challengers, *self.inline, *self.public]

    async def go(self):
        """Returns the promises that were broken."""
        async with AsyncExitStack() as stack:
            try:
                await self._set_up(stack)
                await self._play()
                await self._let_the_screens_settle()
                for job in self._background:  # which may start others
                    await job
                await checks.check_run(self)
            except Broken as broken:
                self.journal.problems.append(str(broken))
        return self.journal.problems

    # For the faults

    async def outage(self, seconds):
        """Time in which no game can be expected to move."""
        self._outage_ends_at = time.monotonic() + seconds
        await asyncio.sleep(seconds)

    async def answers_everywhere(self):
        """Wait until someone new on each of the inbox's shards has got an answer."""
        chats = [self.tg.add_person("Visitor").chat for _ in range(SHARDS)]
        self.api_faults.sheltered = {None, *(chat.id for chat in chats)}
        for chat in chats:
            self.tg.say(chat.person, chat, "/help")
        try:
            await self.tg.until(lambda: all(len(chat.live) > 1 for chat in chats), STUCK_SECONDS)
        except TimeoutError:
            raise Broken("some chats get no answer any more") from None
        self.api_faults.sheltered = set()

    def in_the_background(self, job):
        """Later faults overlap it."""
        self._background.append(asyncio.create_task(job))

    def play_on(self, since):
        for party in self.parties:
            if party.ended_at is None or party.ended_at >= since:
                self._evenings[party].cancel()
                self._evenings[party] = asyncio.create_task(party.play_on())

    # The run itself

    async def _set_up(self, stack):
        allow_many_sockets()
        scenario, enter = self.scenario, stack.enter_async_context
        self.tg = tg = await enter(StandIn(limits=FloodLimits() if scenario.flood_limits else None))
        tg.keep_calls = False
        tg.fault = self.api_faults = ApiFaults(
            self.journal, Random(f"{self._seed} calls"), scenario.failing_calls
        )
        tg.watch(self._show)
        if scenario.latency:
            tg.latency = Latency(jitter=0.1, random=Random(f"{self._seed} line"))
        if scenario.sentinel:
            self.redis = SentinelRedis(self.folder, stack)
        elif step_the_clock in scenario.faults:
            self.redis = SingleRedis(self.folder, stack, SteppingRedis)
        else:
            self.redis = SingleRedis(self.folder, stack)
        await self.redis.ready()
        self.store = Store(client_for(self.redis.url, timeout=30), tg.bot_id)
        stack.push_async_callback(self.store.redis.connection_pool.disconnect)
        self.deal = await asyncio.to_thread(find_deal, self._seed)
        await store_deal(self.store, self.deal)
        settings = {
            "bot_token": tg.token,
            "bot_api_url": tg.url,
            "redis_url": self.redis.url,
            "board_style": "text",
            "turn_seconds": HASTY_TURN_SECONDS,
            "computer_delay_seconds": 0,
            **({} if scenario.flood_limits else NO_LIMITS),
        }
        has_app = bool(scenario.app_share)
        self.fleet = await enter(
            Fleet(tg, self.folder, scenario.replicas, scenario.webhook, settings, has_app)
        )
        tg.main_web_app = self.fleet.app_url
        stack.push_async_callback(cancel, asyncio.create_task(self.fleet.balance()))
        stack.push_async_callback(self._go_home)
        await self.fleet.start(*self.fleet.bots)

    def _show(self, chat, message, change):
        if message.from_bot and chat.id in self._listeners:
            self._listeners[chat.id].see(message, change)

    async def _play(self):
        trouble = asyncio.create_task(self._make_trouble())
        watching = asyncio.create_task(snapshots.keep_taking(self))
        self._invite(self.public, "Strangers", Plan.public, PublicParty)
        try:
            while True:
                self.fleet.check_alive()
                playing = self._still_playing()
                groups_playing = len(playing.intersection(self.groups))
                for task in (trouble, watching):
                    if task.done():
                        task.result()
                planned = sum(party.plan.games for party in self.groups)
                wants_more = planned < self.scenario.games or not trouble.done()
                self.public[0].goes_on = wants_more
                if wants_more and groups_playing < self.scenario.groups_at_once:
                    self._invite_party()
                elif playing:
                    await asyncio.sleep(0.1)
                else:
                    return
        finally:
            await cancel(trouble, watching)

    def _invite_party(self):
        if len(self.groups) % self.scenario.challenger_every == 0:
            self._invite(self.challengers, "Challenger", Plan.alone, Challenger)
            self._invite(self.inline, "Inline chat", Plan.inline, InlineParty)
        self._invite(self.groups, "Group", Plan.drawn)

    def _invite(self, others, name, draw_plan, kind=None):
        title = f"{name} {len(others) + 1}"
        random = Random(f"{self._seed} {title}")
        plan = draw_plan(random, self.scenario, len(others))
        kind = kind or (Crowd if plan.rounds else Party)
        party = kind(self.tg, self.journal, random, self.scenario, plan, title, self.fleet)
        others.append(party)
        for chat in (party.group, *(person.chat for person in party.people)):
            self._listeners[chat.id] = party.players
        self._evenings[party] = asyncio.create_task(party.play())

    def _still_playing(self):
        playing = set()
        for party, evening in self._evenings.items():
            if evening.done():
                evening.result()
                continue
            playing.add(party)
            quiet = time.monotonic() - max(party.players.changed_at, self._outage_ends_at)
            if quiet > STUCK_SECONDS:
                raise Broken(
                    f"{party.title} is stuck, waiting for {party.waiting_for}: "
                    f"{party.plan}, {party.group.messages[-3:]}"
                )
        return playing

    async def _make_trouble(self):
        """The faults in a seeded order. They are spaced by taps, so any machine gets them all."""
        schedule = [fault for fault, times in self.scenario.faults.items() for _ in range(times)]
        self.random.shuffle(schedule)
        counts, taps = self.journal.counts, self.scenario.games * TAPS_PER_GAME
        for number, fault in enumerate(schedule, 1):
            due = max(taps * number / len(schedule), self._taps() + 5)
            while self._taps() < due:  # noqa: ASYNC110
                await asyncio.sleep(0.02)
            await asyncio.sleep(self.random.uniform(0, 0.3))
            await fault(self)
            counts["faults"] += 1

    def _taps(self):
        counts = self.journal.counts
        return counts["taps"] + TAPS_PER_SOCKET_MOVE * counts["socket moves"]

    async def _let_the_screens_settle(self):
        """If they never do, the checks say what is wrong with them."""
        self.api_faults.share = 0
        with suppress(TimeoutError):
            async with asyncio.timeout(STUCK_SECONDS):
                while not await self._is_idle():  # noqa: ASYNC110
                    await asyncio.sleep(0.2)

    async def _is_idle(self):
        people = (person for party in self.groups for person in party.people)
        if len(self.tg.updates) or any(having(person.chat, *CHOICES) for person in people):
            return False
        try:
            counts = await read_status(self.store)
            if await self.store.command("EXISTS", self.store.prefix + queue.WAITING):
                return False
        except StoreAway:  # our own connection is from before a fault
            return False
        return not (counts.games or counts.entries or counts.urgent_chats or counts.calm_chats)

    async def _go_home(self):
        await asyncio.gather(*(party.players.go_home() for party in self.parties))
        await cancel(*self._evenings.values(), *self._background)
