"""Everyone plays in the Mini App, under Telegram's limits and on a line with latency."""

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
from bench.pages import Table
from bench.rig import Rig, rigged
from bench.rows import Row, Size
from bench.speed import SECONDS_A_MOVE, Spell, percentile
from tg_bot.operations.open_files import allow_many_sockets
from tg_bot.playground import Limits, Line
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
        async with seated(crowd, url, games) as tables:
            memory.append(rig.bot.resident_bytes)
            for table in tables:
                table.play_for_ever(SECONDS_A_MOVE, crowd.random.uniform(0, CYCLE_SECONDS))
            await asyncio.sleep(WARM_UP_SECONDS)
            before, own_cpu = [table.moves for table in tables], time.process_time()
            lags: list[float] = []
            spell = await speed.during(rig, crowd, _note_lags(lags, size(CYCLES) * CYCLE_SECONDS))
            own_cpu = time.process_time() - own_cpu
            moves = [table.moves - earlier for table, earlier in zip(tables, before, strict=True)]
            memory.append(rig.bot.resident_bytes)
            timeouts = [await turns_timed_out(rig.store, game) for game in games]
            broken = [table.is_broken for table in tables]
            codes = Counter(page.socket.close_code for table in tables for page in table.pages)

    least = int(LEAST_PACE * spell.seconds / SECONDS_A_MOVE)
    fates = zip(moves, timeouts, broken, strict=True)
    carried = sum(made >= least and not late and not lost for made, late, lost in fates)
    detail = (
        f"{spell.notes.moves / spell.seconds:.1f} moves a second; {sum(timeouts)} turns timed out, "
        f"{spell.notes.refusals} intents refused"
    ) + "".join(f", {n} sockets closed with {code}" for code, n in codes.items() if code)
    yield Row("In the app: games carried", carried, "", len(games), detail, at_least=True)
    floods = sum(n for why, n in rig.tg.refusals.items() if "Too Many Requests" in why)
    yield Row("In the app: 429s", floods, "", 0, "the warm-up included")
    for row in _costs(spell):
        yield row
    sockets = sum(len(game.people) for game in games)
    opened, played = ((later - memory[0]) / sockets / 1000 for later in memory[1:])
    detail = f"{sockets:,} sockets; {played:.0f} KB after play, with all that pictures take"
    yield Row("In the app: the bot's memory for an open socket", opened, "KB", 50, detail)
    detail = f"at most {1000 * max(lags):.0f} ms; it takes {own_cpu / spell.seconds:.0%} of a core"
    lag = 1000 * percentile(lags, 0.99)
    yield Row("In the app: the lag of the scripts' own loop, p99", lag, "ms", detail=detail)


@asynccontextmanager
async def seated(crowd: Crowd, url: str, games: list[Stored]) -> AsyncIterator[list[Table]]:
    """Every person has a page open, which shows their game."""
    connector = aiohttp.TCPConnector(limit=0)
    async with aiohttp.ClientSession(connector=connector) as session, asyncio.TaskGroup() as tasks:
        tables = [Table(crowd, tasks) for _ in games]
        for table, game in zip(tables, games, strict=True):
            for person in game.people:
                await table.open(session, url, crowd.tg.init_data(person))
        yield tables
        await cancel(*(task for table in tables for task in table.tasks))
        await asyncio.gather(*(page.socket.close() for table in tables for page in table.pages))


def _costs(spell: Spell) -> list[Row]:
    notes, waits = spell.notes, spell.notes.socket_waits
    calls = {method: n for method, n in spell.calls.most_common() if method != "getUpdates"}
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
            f"{(spell.sends + spell.changes) / notes.moves:.2f} count against the limits; {kinds}",
        ),
        Row(
            "In the app: CPU for a move",
            1000 * spell.cpu_a_move,
            "ms",
            detail=f"bot {1000 * spell.bot_cpu / notes.moves:.1f} ms, "
            f"Redis {1000 * spell.redis_cpu / notes.moves:.1f} ms",
        ),
    ]


async def _restart_with_the_app(rig: Rig) -> str:
    await rig.stop_bot()
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url = rig.tg.main_web_app = f"http://127.0.0.1:{port}/app"
    rig.tg.flood_gate, rig.tg.line = FloodGate(Limits()), Line()
    await rig.start_bot({"MINI_APP_URL": url, "PORT": str(port)})
    return url


async def _note_lags(lags: list[float], seconds: float) -> None:
    """How late this process wakes. A frame's arrival is noted as much too late."""
    until = time.monotonic() + seconds
    while (asleep_at := time.monotonic()) < until:
        await asyncio.sleep(LAG_EVERY)
        lags.append(time.monotonic() - asleep_at - LAG_EVERY)
