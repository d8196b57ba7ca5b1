"""What a very large group costs itself, and what it costs a game in another group."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable

from bench import old_groups
from bench.crowd import Crowd
from bench.neighbours import PATIENCE, game_next_door
from bench.rig import Rig, rigged
from bench.rows import Row, Size
from tests.support.button_player import CHOICES, buttons
from tg_bot.features.daily import reminders
from tg_bot.playground import StandIn
from tg_bot.playground.chats import Chat, Message, Person
from tg_bot.playground.floods import FloodGate, FloodLimits
from tg_bot.playground.world import Change
from tg_bot.store.timers import timer_name
from tg_bot.store.unit_of_work import UnitOfWork

SUBSCRIBERS_WATCHED_SECONDS = 15
REMINDERS_WATCHED_SECONDS = 60
FORUM_TAP_SECONDS = 0.25


async def large_groups(size: Size) -> AsyncIterator[Row]:
    for measure, full in ((_subscribers, 900), (_forum, 2_000), (_ratings, 5_000)):
        for count in (size(full), size(10 * full)):
            async with rigged() as rig:
                async for row in measure(rig, count, size):
                    yield row


async def _subscribers(rig: Rig, count: int, size: Size) -> AsyncIterator[Row]:
    """Under Telegram's limits, since those are what calling them uses up."""
    tg = rig.tg
    group, host = await _group(tg)
    people = await old_groups.members(tg, rig.store, group, count)
    await old_groups.add_subscribers(rig.store, group, people)
    await rig.stop_bot()
    tg.flood_gate = FloodGate(FloodLimits())
    await rig.start_bot({})
    async with game_next_door(tg, seconds_a_move=1.5) as neighbours:
        tg.say(host, group, "/newgame")
        await asyncio.sleep(seconds := size(SUBSCRIBERS_WATCHED_SECONDS))
        called = sum(bool(person.chat.live) for person in people)
    yield neighbours.row(f"{count:,} subscribers are called", f"{called / seconds:.0f} a second")


async def many_reminders(size: Size) -> AsyncIterator[Row]:
    """Not a group's doing, but the same kind of load: all are due at once."""
    async with rigged() as rig:
        tg, count = rig.tg, size(100_000)
        group, _ = await _group(tg)
        people = await old_groups.members(tg, rig.store, group, count)
        await old_groups.add_reminders(rig.store, people)
        await rig.stop_bot()
        tg.flood_gate = FloodGate(FloodLimits())
        await rig.start_bot({})
        async with game_next_door(tg, seconds_a_move=1.5) as neighbours:
            work = UnitOfWork(rig.store)
            work.set_timer(timer_name(reminders.TIMER), 0)
            await work.commit()
            await asyncio.sleep(seconds := size(REMINDERS_WATCHED_SECONDS))
            sent = sum(bool(person.chat.live) for person in people)
        yield neighbours.row(f"{count:,} reminders are due", f"{sent / seconds:.0f} go a second")


async def _forum(rig: Rig, count: int, size: Size) -> AsyncIterator[Row]:
    tg = rig.tg
    group, host = await _group(tg, forum=True)
    regular, other, *players = await old_groups.members(tg, rig.store, group, 28)
    await old_groups.add_old_topics(rig.store, group, count, regular)
    everyone = [regular, *players[:13], other, *players[13:]]
    for first in range(0, len(everyone), 7):
        topic = tg.add_topic(group, "Table")
        await old_groups.add_game(rig.store, group, topic, everyone[first : first + 7])
    waits = []
    async with game_next_door(tg, seconds_a_move=0.1) as neighbours:
        _keep_tapping(tg, everyone)
        await neighbours.settle()
        for person in (other, regular):
            tg.leave(person, group)
            waits.append(await _seconds(_answered(tg, host, group, "/top")))
            await asyncio.sleep(1)
        games = await rig.store.command("SCARD", f"{rig.store.prefix}playing") - 1
    first_time = f"{games} games on; {waits[0]:.2f} s once, with the move to overflow keys"
    measure = f"{count:,} old topics: their regular leaves, and the forum waits"
    yield Row(measure, waits[1], "s", 1, first_time)
    yield neighbours.row(f"{count:,} old topics, members leave")


async def _ratings(rig: Rig, count: int, size: Size) -> AsyncIterator[Row]:
    tg = rig.tg
    party = await Crowd(tg).party(3)
    group, person = party.group, party.people[0]
    await old_groups.add_ratings(rig.store, group, count)
    lobby = next(message for message in reversed(group.messages) if buttons(message, "🔔"))

    async def subscribe() -> None:
        await tg.tap(person, lobby, buttons(lobby, "🔔")[0]).answered.wait()

    async with game_next_door(tg, seconds_a_move=0.1) as neighbours:
        first = await _seconds(subscribe())
    yield neighbours.row(
        f"{count:,} ratings move to overflow keys", f"it takes {first:.2f} s, once"
    )
    await asyncio.sleep(1)
    tap = await _traffic(rig, subscribe())
    await party.start()
    goes_on = True
    while goes_on:
        last_move = await _traffic(rig, move := asyncio.create_task(party.move()))
        goes_on = move.result()
    table = await _traffic(rig, _answered(tg, person, group, "/top"))
    detail = f"a game's last move {last_move:.0f} KB; /top {table:.0f} KB"
    yield Row(f"{count:,} rated: to and from Redis during a 🔔 tap", tap, "KB", 20, detail)


async def _group(tg: StandIn, forum: bool = False) -> tuple[Chat, Person]:
    host = tg.add_person("Host")
    group = tg.add_group("Large", [host], forum=forum, supergroup=True)
    tg.add_bot(group)
    await tg.until(lambda: _last_from_bot(group), PATIENCE)
    return group, host


def _keep_tapping(tg: StandIn, people: list[Person]) -> None:
    def tap(person: Person, message: Message) -> None:
        if offered := buttons(message, *CHOICES):
            tg.tap(person, message, offered[0])

    def see(chat: Chat, message: Message, change: Change) -> None:
        if chat.person and chat.person in people and change != "delete":
            asyncio.get_running_loop().call_later(FORUM_TAP_SECONDS, tap, chat.person, message)

    tg.watch(see)
    for person in people:
        tg.say(person, person.chat, "/hand")


async def _answered(tg: StandIn, person: Person, group: Chat, command: str) -> None:
    said = tg.say(person, group, command)
    await tg.until(lambda: _last_from_bot(group) > said.id, PATIENCE)


def _last_from_bot(group: Chat) -> int:
    """Outside any topic."""
    return max((m.id for m in group.messages if m.from_bot and not m.topic), default=0)


async def _seconds(job: Awaitable[object]) -> float:
    began = time.monotonic()
    await job
    return time.monotonic() - began


async def _traffic(rig: Rig, job: Awaitable[object]) -> float:
    """In KB, with the heartbeats that fall within it and this question's own answer."""

    async def so_far() -> int:
        counts = await rig.store.command("INFO", "stats")
        return int(counts["total_net_input_bytes"] + counts["total_net_output_bytes"])

    before = await so_far()
    await job
    return (await so_far() - before) / 1000
