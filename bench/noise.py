"""What a crowd that taps ⚙️ in one group costs that group's host, and another group."""

import asyncio
import time
from collections.abc import AsyncIterator
from statistics import median

from bench.crowd import STUCK_SECONDS, Crowd, Party
from bench.rig import rigged
from bench.rows import Row, Size
from tests.support.button_player import buttons
from tg_bot.playground import StandIn
from tg_bot.playground.faults import Call, Fault, Held

SETTINGS, DONE = "⚙️", "✅"
LOOKUP_SECONDS = 0.2
# Bystanders, and how often each taps.
CROWDS = ((300, 1), (3_000, 1), (300, 36), (3_000, 36))


async def noisy_group(size: Size) -> AsyncIterator[Row]:
    for people, taps in ((size(people), taps) for people, taps in CROWDS):
        async with rigged() as rig:
            crowd, tg = Crowd(rig.tg), rig.tg
            noisy, other = await crowd.party(3), await crowd.party(7)
            await other.start()
            usual = median([await _seconds_a_move(other) for _ in range(5)])
            tg.fault = _slow_lookup
            lobby = next(m for m in reversed(noisy.group.messages) if buttons(m, SETTINGS))
            [button] = buttons(lobby, SETTINGS)
            for person in [tg.add_person("Bystander") for _ in range(people)] * taps:
                tg.tap(person, lobby, button)
            tg.tap(noisy.people[0], lobby, button)
            host = asyncio.create_task(_seconds_to_the_panel(tg, noisy))
            waits = [await _seconds_a_move(other)]
            while not host.done():
                waits.append(await _seconds_a_move(other))
        what = f"{people * taps:,} taps by {people:,} bystanders"
        yield Row(f"{what}: the host waits", host.result(), "s", 5)
        yield Row(f"{what}: another group's turn is later by", max(waits) - usual, "s", 1)


def _slow_lookup(call: Call) -> Fault | None:
    return Held(LOOKUP_SECONDS) if call.method.startswith("getChat") else None


async def _seconds_to_the_panel(tg: StandIn, party: Party) -> float:
    began = time.monotonic()
    await tg.until(lambda: any(buttons(m, DONE) for m in party.group.messages), STUCK_SECONDS)
    return time.monotonic() - began


async def _seconds_a_move(party: Party) -> float:
    began = time.monotonic()
    goes_on = await party.move()
    seconds = time.monotonic() - began
    if not goes_on:
        await party.start()
    return seconds
