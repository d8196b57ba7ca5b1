"""A group that plays on beside some load, to show what that load costs others."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from statistics import median

from bench.crowd import Crowd
from bench.rows import Row
from tg_bot.playground import StandIn
from tg_bot.tasks import cancel

PATIENCE = 120


class Neighbours:
    """An unrelated game's waits from a tap to the next turn."""

    def __init__(self, crowd: Crowd) -> None:
        self._tg, self._waits, self._usual = crowd.tg, crowd.notes.turn_waits, 0.0

    async def play(self, turns: int) -> None:
        enough = len(self._waits) + turns
        await self._tg.until(lambda: len(self._waits) >= enough, PATIENCE)

    async def settle(self) -> None:
        """Begin to count a few turns from now. The first time, they give the usual wait."""
        await self.play(5)
        self._usual = self._usual or median(self._waits)
        self._waits.clear()

    def row(self, load: str, *details: str) -> Row:
        usual = f"usually {1000 * self._usual:.0f} ms; {len(self._waits)} turns"
        delay, detail = max(self._waits) - self._usual, "; ".join((usual, *details))
        return Row(f"{load}: the worst delay elsewhere", delay, "s", 1, detail)


@asynccontextmanager
async def game_next_door(tg: StandIn, seconds_a_move: float) -> AsyncIterator[Neighbours]:
    crowd = Crowd(tg)
    party = await crowd.party(7)
    await party.start()
    neighbours = Neighbours(crowd)
    game = asyncio.create_task(party.play_for_ever(seconds_a_move))
    try:
        await neighbours.settle()
        yield neighbours
        await neighbours.play(1)  # a turn that is still held up counts
    finally:
        await cancel(game)
