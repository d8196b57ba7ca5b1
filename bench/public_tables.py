"""Many strangers ask for a public table at once."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator
from functools import partial
from itertools import chain
from random import Random
from statistics import median

from bench import speed
from bench.crowd import Crowd
from bench.neighbours import PATIENCE, game_next_door
from bench.old_groups import A_COMMIT, FIRST_ID
from bench.rig import Rig, rigged
from bench.rows import Row, Size
from bench.speed import SECONDS_A_MOVE, percentile
from core.lobby.players import Alias
from core.lobby.public import SEATS, Ticket
from core.results.weeks import week_of
from tests.support.button_player import CHOICES, buttons, having
from tg_bot.features.public import queue
from tg_bot.features.public.results import EVERYONE
from tg_bot.features.public.strangers import HELD, STRANGER, Stranger
from tg_bot.playground import StandIn
from tg_bot.playground.chats import Chat, Message, Person
from tg_bot.playground.faults import Latency
from tg_bot.playground.floods import FloodGate, FloodLimits
from tg_bot.playground.world import Change
from tg_bot.store import Store, records
from tg_bot.store.records import LOBBY, PERSON
from tg_bot.store.unit_of_work import UnitOfWork

ANYONE, CARDS = "🌍", "🃏"
PEOPLE, RUSH_SECONDS = 1_000, 10
TAPS_A_SECOND = 10  # where their cost is measured


class _Strangers:
    def __init__(self, tg: StandIn, count: int) -> None:
        self._tg, self._random = tg, Random(1)
        self.people = [tg.add_person(f"Stranger {number + 1}") for number in range(count)]
        self.tapped_at: dict[int, float] = {}
        self.dealt_at: dict[int, float] = {}  # when their cards came
        self.do_play = False
        tg.watch(self._see)

    async def open_the_bot(self) -> None:
        for person in self.people:
            self._tg.say(person, person.chat, "/start")
        for person in self.people:
            await self._tg.until(partial(having, person.chat, ANYONE), PATIENCE)

    async def tap(self, seconds: float) -> None:
        """At even intervals."""
        began = time.monotonic()
        for number, person in enumerate(self.people):
            await asyncio.sleep(began + seconds * number / len(self.people) - time.monotonic())
            menu = having(person.chat, ANYONE)
            assert menu
            self.tapped_at[person.id] = time.monotonic()
            self._tg.tap(person, menu, buttons(menu, ANYONE)[0])

    async def are_dealt(self) -> None:
        await self._tg.until(lambda: len(self.dealt_at) == len(self.people), PATIENCE)

    def _see(self, chat: Chat, message: Message, change: Change) -> None:
        if not chat.person or chat.id not in self.tapped_at or change == "delete":
            return
        if message.text.startswith(CARDS) or buttons(message, *CHOICES):
            self.dealt_at.setdefault(chat.id, time.monotonic())
        if self.do_play and buttons(message, *CHOICES):
            seconds = SECONDS_A_MOVE * self._random.uniform(0.3, 0.7)  # most moves take two taps
            asyncio.get_running_loop().call_later(seconds, self._move, chat.person, message)

    def _move(self, person: Person, message: Message) -> None:
        if self.do_play and (offered := buttons(message, *CHOICES)):
            self._tg.tap(person, message, self._random.choice(offered))


async def rush_for_tables(size: Size) -> AsyncIterator[Row]:
    for board_style in ("text", "picture"):
        yield await _wait_for_the_deal(size, board_style)
    yield await seated_through_a_kill(size)


async def _wait_for_the_deal(size: Size, board_style: str) -> Row:
    async with rigged(board_style=board_style) as rig, rig.two_replicas():
        strangers = _Strangers(rig.tg, size(PEOPLE))
        await strangers.open_the_bot()
        await strangers.tap(RUSH_SECONDS * size.scale)
        await strangers.are_dealt()
        waits = [
            max(map(strangers.dealt_at.__getitem__, table))
            - max(map(strangers.tapped_at.__getitem__, table))
            for table in await _tables(rig.store)
            if len(table) == SEATS
        ]
        pictures = rig.tg.counts["sendPhoto"]
    detail = f"median {median(waits):.2f} s; {len(waits)} tables; {pictures} pictures"
    measure = f"The fourth tap to all four hands, p99, {board_style} boards"
    return Row(measure, percentile(waits, 0.99), "s", 1, detail)


async def seated_through_a_kill(size: Size) -> Row:
    async with rigged() as rig, rig.two_replicas():
        strangers, seconds = _Strangers(rig.tg, size(PEOPLE)), RUSH_SECONDS * size.scale
        await strangers.open_the_bot()
        asyncio.get_running_loop().call_later(seconds / 2, rig.bot.process.kill)
        began = time.monotonic()
        await strangers.tap(seconds)
        await strangers.are_dealt()
        detail = f"the last has cards {time.monotonic() - began:.0f} s after the first tap"
        seats = Counter(chain.from_iterable(await _tables(rig.store)))
    once, count = sum(seats[one.id] == 1 for one in strangers.people), len(strangers.people)
    return Row(f"Of {count:,}, seated exactly once through a kill", once, "", count, detail, True)


async def _tables(store: Store) -> list[list[int]]:
    """The people at each."""
    keys = await store.command("KEYS", store.prefix + LOBBY.key("*"))
    lobbies = await UnitOfWork(store).get_all(LOBBY, [key.rpartition(":")[2] for key in keys])
    return [[one.id for one in lobby.players if one.is_person] for lobby in lobbies]


async def long_queue(size: Size) -> AsyncIterator[Row]:
    few, many = size(5_000), size(50_000)
    short, long = [await _cpu_a_tap(count, size(300)) for count in (few, many)]
    for what, before, after in zip((ANYONE, "the week's table"), short, long, strict=True):
        measure = f"CPU for {what}, {many:,} waiting and ranked over {few:,}"
        detail = f"{1000 * after:.1f} ms over {1000 * before:.1f} ms"
        yield Row(measure, after / before, "", 1.2, detail)


async def _cpu_a_tap(ahead: int, taps: int) -> list[float]:
    """A queue is long only while the tables in chat are full, so the rates are the default."""

    async def ask_for_the_week() -> None:
        for person in strangers.people:
            rig.tg.say(person, person.chat, "/top")
            await asyncio.sleep(1 / TAPS_A_SECOND)

    async with rigged() as rig:
        strangers, crowd = _Strangers(rig.tg, taps), Crowd(rig.tg)
        await strangers.open_the_bot()
        await rig.stop_bot()
        await rig.start_bot({})
        await _store_a_crowd(rig, ahead)
        joining = await speed.during(rig, crowd, strangers.tap(taps / TAPS_A_SECOND))
        looking = await speed.during(rig, crowd, ask_for_the_week())
        assert not strangers.dealt_at
    return [(sample.bot_cpu + sample.redis_cpu) / taps for sample in (joining, looking)]


async def _store_a_crowd(rig: Rig, count: int) -> None:
    """Who wait for room in chat, and have points this week."""
    for start in range(0, count, A_COMMIT):
        work = UnitOfWork(rig.store)
        await work.fetch()
        for number in range(start, min(count, start + A_COMMIT)):
            id = FIRST_ID + number
            ticket = Ticket(id, work.now)
            work.put(PERSON, id, records.Person(id, "Waiting", reachable_since=work.now.clock))
            work.put(STRANGER, id, Stranger(Alias(0, number), ticket, HELD))
            queue.hold(work, ticket)
            work.stage("ZADD", f"week:{week_of(work.now.wall)}:{EVERYONE}", 1 + number % 97, id)
            queue.take_room(work, f"table{number % 100}")
        await work.commit()


async def beside_strangers(size: Size) -> AsyncIterator[Row]:
    async with rigged(board_style="picture") as rig:
        tg, strangers = rig.tg, _Strangers(rig.tg, size(PEOPLE))
        await strangers.open_the_bot()
        await rig.stop_bot()
        tg.flood_gate, tg.latency = FloodGate(FloodLimits()), Latency()
        await rig.start_bot({})
        async with game_next_door(tg, seconds_a_move=2) as neighbours:
            strangers.do_play = True
            await strangers.tap(RUSH_SECONDS * size.scale)
            await asyncio.sleep(size(90))
        strangers.do_play = False
        floods = sum(n for why, n in tg.refusals.items() if "Too Many Requests" in why)
    details = f"{len(strangers.dealt_at)} were dealt", f"{floods} 429s"
    yield neighbours.row(f"{len(strangers.people):,} strangers ask and play", *details)
