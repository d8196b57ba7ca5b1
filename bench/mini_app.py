"""Everyone plays in the Mini App, under Telegram's limits and on a network with latency."""

import asyncio
import socket
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from statistics import median

import aiohttp

from bench import speed
from bench.crowd import Crowd
from bench.games_under_way import Stored, store_games, turns_timed_out
from bench.pages import GamePages
from bench.rig import Rig, rigged
from bench.rows import Row, Size
from bench.speed import SECONDS_A_MOVE, Sample, percentile
from tg_bot.operations.listener import allow_many_sockets
from tg_bot.playground import FloodLimits, Latency
from tg_bot.playground.floods import FloodGate
from tg_bot.tasks import cancel

GAMES = 300
# Games begin over the time between two edits of a board, or their edits would come in waves.
# For the same reason a figure covers a whole number of these, at any scale.
CYCLE_SECONDS = 30
CYCLES = 4
WARM_UP_SECONDS = CYCLE_SECONDS + 10
LEAST_PACE = 0.75  # of the moves that were due; a game with fewer is not carried
LAG_EVERY = 0.02


async def in_the_app(size: Size) -> AsyncIterator[Row]:
    allow_many_sockets()
    async with rigged(size.profile, board_style="picture") as rig:
        crowd, url = Crowd(rig.tg), await _restart_with_the_app(rig)
        games = await store_games(rig.store, rig.tg, size(GAMES))
        memory = [rig.bot.resident_bytes]
        async with seated(crowd, url, games) as opened:
            memory.append(rig.bot.resident_bytes)
            for one in opened:
                one.play_for_ever(SECONDS_A_MOVE, crowd.random.uniform(0, CYCLE_SECONDS))
            await asyncio.sleep(WARM_UP_SECONDS)
            before, own_cpu = [one.moves for one in opened], time.process_time()
            lags: list[float] = []
            sample = await speed.during(rig, crowd, _note_lags(lags, size(CYCLES) * CYCLE_SECONDS))
            own_cpu = time.process_time() - own_cpu
            moves = [one.moves - earlier for one, earlier in zip(opened, before, strict=True)]
            memory.append(rig.bot.resident_bytes)
            timeouts = [await turns_timed_out(rig.store, game) for game in games]
            broken = [one.is_broken for one in opened]
            codes = Counter(page.socket.close_code for one in opened for page in one.pages)

    least = int(LEAST_PACE * sample.seconds / SECONDS_A_MOVE)
    fates = zip(moves, timeouts, broken, strict=True)
    carried = sum(made >= least and not late and not lost for made, late, lost in fates)
    detail = (
        f"{sample.notes.moves / sample.seconds:.1f} moves a second; "
        f"{sum(timeouts)} turns timed out, "
        f"{sample.notes.refusals} intents refused"
    ) + "".join(f", {n} sockets closed with {code}" for code, n in codes.items() if code)
    yield Row("In the app: games carried", carried, "", len(games), detail, at_least=True)
    floods = sum(n for why, n in rig.tg.refusals.items() if "Too Many Requests" in why)
    yield Row("In the app: 429s", floods, "", 0, "the warm-up included")
    for row in _costs(sample):
        yield row
    sockets = sum(len(game.people) for game in games)
    at_first, played = ((later - memory[0]) / sockets / 1000 for later in memory[1:])
    detail = f"{sockets:,} sockets; {played:.0f} KB after play, with all that pictures take"
    yield Row("In the app: the bot's memory for an open socket", at_first, "KB", 50, detail)
    detail = f"at most {1000 * max(lags):.0f} ms; it takes {own_cpu / sample.seconds:.0%} of a core"
    lag = 1000 * percentile(lags, 0.99)
    yield Row("In the app: the lag of the scripts' own loop, p99", lag, "ms", detail=detail)


@asynccontextmanager
async def seated(crowd: Crowd, url: str, games: list[Stored]) -> AsyncIterator[list[GamePages]]:
    """Every person has a page open, which shows their game."""
    connector = aiohttp.TCPConnector(limit=0)
    async with aiohttp.ClientSession(connector=connector) as session, asyncio.TaskGroup() as tasks:
        opened = [GamePages(crowd, tasks) for _ in games]
        for one, game in zip(opened, games, strict=True):
            for person in game.people:
                await one.open(session, url, crowd.tg.init_data(person))
        yield opened
        await cancel(*(task for one in opened for task in one.tasks))
        await asyncio.gather(*(page.socket.close() for one in opened for page in one.pages))


def _costs(sample: Sample) -> list[Row]:
    notes, waits = sample.notes, sample.notes.socket_waits
    calls = {method: n for method, n in sample.calls.most_common() if method != "getUpdates"}
    kinds = ", ".join(f"{n} {method}" for method, n in calls.items())
    return [
        Row(
            "In the app: a move to another player's socket, p99",
            1000 * percentile(waits, 0.99),
            "ms",
            100,
            f"median {1000 * median(waits):.1f} ms, of {len(waits):,}",
        ),
        Row(
            "In the app: Telegram calls for a move",
            sum(calls.values()) / notes.moves,
            "",
            0.4,
            f"{notes.moves:,} moves and {notes.rematches} rematches; "
            f"{(sample.sends + sample.changes) / notes.moves:.2f} count against the limits; "
            f"{kinds}",
        ),
        Row(
            "In the app: CPU for a move",
            1000 * sample.cpu_a_move,
            "ms",
            detail=f"bot {1000 * sample.bot_cpu / notes.moves:.1f} ms, "
            f"Redis {1000 * sample.redis_cpu / notes.moves:.1f} ms",
        ),
    ]


async def _restart_with_the_app(rig: Rig) -> str:
    await rig.stop_bot()
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url = rig.tg.main_web_app = f"http://127.0.0.1:{port}/app"
    rig.tg.flood_gate, rig.tg.latency = FloodGate(FloodLimits()), Latency()
    await rig.start_bot({"MINI_APP_URL": url, "PORT": str(port)})
    return url


async def _note_lags(lags: list[float], seconds: float) -> None:
    """How late this process wakes. A frame's arrival is noted as much too late."""
    until = time.monotonic() + seconds
    while (asleep_at := time.monotonic()) < until:
        await asyncio.sleep(LAG_EVERY)
        lags.append(time.monotonic() - asleep_at - LAG_EVERY)
