"""Seven games that share one group's messages, beside one that has a group to itself."""

import asyncio
from collections.abc import AsyncIterator
from dataclasses import dataclass
from statistics import median

from bench import speed
from bench.crowd import START, Crowd
from bench.rig import rigged
from bench.rows import Row, Size
from bench.side_by_side import CUP, FINAL, SPLIT, Game, Night
from bench.speed import Sample, percentile
from tg_bot.playground.faults import Latency
from tg_bot.playground.floods import FloodGate, FloodLimits

SECONDS_A_MOVE = 2.5  # and the wait for the turn
SECONDS_A_JOIN = 0.5  # so the edits of the lobby have spent the group's burst by the deal


@dataclass(frozen=True, slots=True)
class Evening:
    games: dict[str, Game]
    sample: Sample
    floods: int


async def game_night(size: Size) -> AsyncIterator[Row]:
    """Each evening has its own bot. They run at once, so all meet the same noise."""
    games = max(2, min(size(7), 7))
    one, split, cup = await asyncio.gather(
        _evening(1, START), _evening(games, SPLIT), _evening(games, CUP)
    )
    evenings = {"One game": one, f"{games} games": split, f"A cup of {games}": cup}
    for what, evening in evenings.items():
        yield _turns(what, evening)
    usual = median(one.sample.notes.turn_waits)
    ratio = max(median(evening.sample.notes.turn_waits) for evening in (split, cup)) / usual
    yield Row(f"The median with {games} games, over that with one", ratio, "", 1.1)
    for what, evening in evenings.items():
        yield _boards(what, evening)
    calls = sum(evening.sample.sends + evening.sample.changes for evening in evenings.values())
    floods = sum(evening.floods for evening in evenings.values())
    yield Row("429s", floods, "", 0, f"in {calls:,} calls")


async def _evening(games: int, sign: str) -> Evening:
    async with rigged(board_style="picture") as rig:
        crowd, tg = Crowd(rig.tg), rig.tg
        await rig.stop_bot()
        tg.flood_gate, tg.latency = FloodGate(FloodLimits()), Latency()
        await rig.start_bot({})
        night = Night(crowd, games, ends_together=sign == CUP)
        await night.gather(SECONDS_A_JOIN)
        sample = await speed.during(rig, crowd, night.play(sign, SECONDS_A_MOVE))
    floods = sum(n for why, n in tg.refusals.items() if "Too Many Requests" in why)
    return Evening(night.games, sample, floods)


def _turns(what: str, evening: Evening) -> Row:
    notes = evening.sample.notes
    first = max(game.first_turn_wait for game in evening.games.values())
    detail = (
        f"p99 {percentile(notes.turn_waits, 0.99):.2f} s; a first turn within {first:.1f} s; "
        f"{notes.moves} moves; {notes.timeouts} turns timed out"
    )
    return Row(f"{what}: median tap to turn", median(notes.turn_waits), "s", detail=detail)


def _boards(what: str, evening: Evening) -> Row:
    games = evening.games
    each = [game.timeline.lags() for game in games.values()]
    lags = [lag for of_one in each for lag in of_one]
    ends = [game.timeline.changes[-1] for name, game in games.items() if name != FINAL]
    detail = (
        f"median {median(lags):.1f} s; first boards {max(one[0] for one in each):.1f} s; "
        f"last edits {max(one[-1] for one in each):.1f} s; "
        f"endings {max(game.ending_wait or 0 for game in games.values()):.1f} s"
    )
    if len(ends) > 1:
        detail += f"; the games end within {max(ends) - min(ends):.0f} s"
    return Row(f"{what}: the furthest that a board is behind", max(lags), "s", 60, detail)
