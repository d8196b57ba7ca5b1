"""Everyone plays in the Mini App, under Telegram's limits and on a network with latency."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from bench import speed
from bench.crowd import Crowd
from bench.games_under_way import store_games, turns_timed_out
from bench.pages import seated
from bench.rig import rigged
from bench.rows import Row, Size
from bench.speed import SECONDS_A_MOVE, Sample, percentile

GAMES, MANY_GAMES = 300, 600
WARM_UP_SECONDS = 40  # games begin during three quarters of it
LEAST_PACE = 0.75  # of the moves that were due; a game with fewer is not carried
LAG_EVERY = 0.02


@dataclass(frozen=True, slots=True)
class Run:
    sample: Sample
    games: int
    carried: int
    faults: str  # in words
    floods: int  # 429s, the warm-up included
    sockets: int
    memory: list[int]  # the first replica's: at the start, with its sockets open, and after play
    lags: list[float]  # of the scripts' own loop
    own_cpu: float

    @property
    def p99(self) -> float:
        return 1000 * percentile(self.sample.notes.socket_waits, 0.99)


async def in_the_app(size: Size) -> AsyncIterator[Row]:
    run = await _play(size(GAMES), size(120), profile=size.profile)
    sample, notes = run.sample, run.sample.notes
    yield Row("In the app: games carried", run.carried, "", run.games, run.faults, at_least=True)
    yield Row("In the app: 429s", run.floods, "", 0, "the warm-up included")
    yield Row("In the app: a move to another player's socket, p99", run.p99, "ms", 100, _wait(run))
    calls = {method: n for method, n in sample.calls.most_common() if method != "getUpdates"}
    kinds = ", ".join(f"{n} {method}" for method, n in calls.items())
    detail = f"{notes.moves:,} moves and {notes.rematches} rematches; {kinds}"
    limited = (sample.sends + sample.changes) / notes.moves
    yield Row("In the app: sends, edits and deletes for a move", limited, "", 0.15, detail)
    yield Row("In the app: CPU for a move", 1000 * sample.cpu_a_move, "ms", detail=_cpu(sample))
    at_first, played = ((later - run.memory[0]) / run.sockets / 1000 for later in run.memory[1:])
    detail = f"{run.sockets:,} sockets; {played:.0f} KB after play, with all that pictures take"
    yield Row("In the app: the bot's memory for an open socket", at_first, "KB", 50, detail)
    share = run.own_cpu / sample.seconds
    detail = f"at most {1000 * max(run.lags):.0f} ms; it takes {share:.0%} of a core"
    lag = 1000 * percentile(run.lags, 0.99)
    yield Row("In the app: the lag of the scripts' own loop, p99", lag, "ms", detail=detail)


async def many_games(size: Size) -> AsyncIterator[Row]:
    for number in range(1, 4):
        run = await _play(size(MANY_GAMES), size(60))
        detail = f"{_wait(run)}; {run.carried} carried; {run.faults}; {_cpu(run.sample)}"
        yield Row(f"In the app, {run.games} games, run {number}: p99", run.p99, "ms", 100, detail)


async def two_replicas(size: Size) -> AsyncIterator[Row]:
    """Each game has pages on both."""
    one, two = [await _play(size(GAMES), size(60), replicas) for replicas in (1, 2)]
    ratio = two.sample.cpu_a_move / one.sample.cpu_a_move
    detail = f"{_cpu(two.sample)} over {_cpu(one.sample)}; {two.carried} carried; {two.faults}"
    yield Row("In the app: CPU for a move with two replicas, over one's", ratio, "", 1.2, detail)


async def _play(count: int, seconds: float, replicas: int = 1, profile: Path | None = None) -> Run:
    async with rigged(profile, board_style="picture") as rig:
        crowd, urls = Crowd(rig.tg), await rig.restart_with_the_app(replicas)
        games = await store_games(rig.store, rig.tg, count)
        memory, lags = [rig.bot.resident_bytes], list[float]()
        async with seated(crowd, urls, games) as opened:
            memory.append(rig.bot.resident_bytes)
            for one in opened:
                one.play_for_ever(SECONDS_A_MOVE, crowd.random.uniform(0, 0.75 * WARM_UP_SECONDS))
            await asyncio.sleep(WARM_UP_SECONDS)
            before, own_cpu = [one.moves for one in opened], time.process_time()
            sample = await speed.during(rig, crowd, _note_lags(lags, seconds))
            own_cpu = time.process_time() - own_cpu
            moves = [one.moves - earlier for one, earlier in zip(opened, before, strict=True)]
            memory.append(rig.bot.resident_bytes)
            timeouts = [await turns_timed_out(rig.store, game) for game in games]
            broken = [one.is_broken for one in opened]
            codes = Counter(page.socket.close_code for one in opened for page in one.pages)

    least = int(LEAST_PACE * sample.seconds / SECONDS_A_MOVE)
    fates = zip(moves, timeouts, broken, strict=True)
    carried = sum(made >= least and not late and not lost for made, late, lost in fates)
    faults = (
        f"{sample.notes.moves / sample.seconds:.1f} moves a second, "
        f"{sum(timeouts)} turns timed out, {sample.notes.refusals} intents refused"
    ) + "".join(f", {n} sockets closed with {code}" for code, n in codes.items() if code)
    floods = sum(n for why, n in rig.tg.refusals.items() if "Too Many Requests" in why)
    return Run(sample, count, carried, faults, floods, codes.total(), memory, lags, own_cpu)


def _wait(run: Run) -> str:
    waits = run.sample.notes.socket_waits
    return f"median {1000 * median(waits):.1f} ms, of {len(waits):,}"


def _cpu(sample: Sample) -> str:
    bot, redis = (1000 * cpu / sample.notes.moves for cpu in (sample.bot_cpu, sample.redis_cpu))
    return f"bot {bot:.1f} ms, Redis {redis:.1f} ms"


async def _note_lags(lags: list[float], seconds: float) -> None:
    """How late this process wakes. A frame's arrival is noted as much too late."""
    until = time.monotonic() + seconds
    while (asleep_at := time.monotonic()) < until:
        await asyncio.sleep(LAG_EVERY)
        lags.append(time.monotonic() - asleep_at - LAG_EVERY)
