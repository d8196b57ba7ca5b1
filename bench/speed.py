"""CPU and waiting times while many games are played, and the baseline's CPU for the same calls."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from dataclasses import dataclass

from bench.crowd import Crowd, Notes, Party
from bench.rig import Program, Rig
from tests.support.button_player import CHOICES, buttons
from tg_bot.playground.chats import Message
from tg_bot.tasks import cancel

SECONDS_A_MOVE = 5


@dataclass(frozen=True, slots=True)
class Sample:
    """What a stretch of play took."""

    seconds: float
    notes: Notes
    calls: Counter[str]
    bot_cpu: float
    redis_cpu: float

    @property
    def cpu_a_move(self) -> float:
        return (self.bot_cpu + self.redis_cpu) / self.notes.moves

    @property
    def sends(self) -> int:
        return self.calls["sendMessage"] + self.calls["sendPhoto"]

    @property
    def changes(self) -> int:
        return sum(n for method, n in self.calls.items() if method.startswith(("edit", "delete")))


def percentile(values: list[float], share: float) -> float:
    return sorted(values)[int(len(values) * share)]


async def start_games(crowd: Crowd, count: int) -> list[Party]:
    """As many of each size, from 3 players to 7."""
    parties = [await crowd.party(3 + number % 5) for number in range(count)]
    for party in parties:
        await party.start()
    return parties


@asynccontextmanager
async def playing(
    parties: list[Party],
    warm_up: float = 2 * SECONDS_A_MOVE,
    seconds_a_move: float = SECONDS_A_MOVE,
) -> AsyncIterator[None]:
    async with asyncio.TaskGroup() as group:
        games = [group.create_task(party.play_for_ever(seconds_a_move)) for party in parties]
        await asyncio.sleep(warm_up)
        yield
        await cancel(*games)


async def watch(rig: Rig, crowd: Crowd, seconds: float) -> Sample:
    return await during(rig, crowd, asyncio.sleep(seconds))


async def during(rig: Rig, crowd: Crowd, play: Awaitable[object]) -> Sample:
    began, bot, redis = time.monotonic(), rig.cpu_seconds, await rig.redis_cpu_seconds()
    calls, crowd.notes = rig.tg.counts.copy(), Notes()
    await play
    seconds = time.monotonic() - began
    notes, crowd.notes = crowd.notes, Notes()
    calls, bot = rig.tg.counts - calls, rig.cpu_seconds - bot
    return Sample(seconds, notes, calls, bot, await rig.redis_cpu_seconds() - redis)


def open_turns(parties: list[Party]) -> list[Message]:
    chats = (person.chat for party in parties for person in party.people)
    return [message for chat in chats for message in chat.messages if buttons(message, *CHOICES)]


async def baseline_cpu_a_move(rig: Rig, sample: Sample, turns: list[Message]) -> float:
    """Give the baseline a sample's taps at the same moments, and as many calls to make."""
    tg, taps = rig.tg, sample.notes.taps

    def share(total: int, number: int) -> int:
        return total * (number + 1) // len(taps) - total * number // len(taps)

    def tap(number: int, data: str) -> asyncio.Event:
        turn = turns[number % len(turns)]
        assert turn.chat.person
        return tg.tap(turn.chat.person, turn, data).answered

    tg.updates.clear()
    settings = {"BOT_TOKEN": tg.token, "BOT_API_URL": tg.url}
    baseline = await Program.start(rig.folder, "-m", "bench.baseline", settings=settings)
    try:
        await tap(0, "1 1").wait()
        await tap(0, "0 0").wait()  # it takes taps in order, so the one before is done
        cpu, calls, shift = baseline.cpu_seconds, tg.counts.copy(), time.monotonic() - taps[0]
        for number, at in enumerate(taps):
            await asyncio.sleep(at + shift - time.monotonic())
            tap(number, f"{share(sample.sends, number)} {share(sample.changes, number)}")
        await tap(0, "0 0").wait()
        made = tg.counts - calls
        assert (made["sendMessage"], made["editMessageText"]) == (sample.sends, sample.changes)
        return (baseline.cpu_seconds - cpu) / sample.notes.moves
    finally:
        await baseline.stop()
