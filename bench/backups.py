"""What a backup and a restore cost Redis and the games that go on meanwhile."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable
from dataclasses import dataclass
from statistics import median

import psutil

from bench import speed
from bench.crowd import Crowd
from bench.rig import Program, Rig, rigged
from bench.rows import Row, Size
from bench.waiting_games import store_waiting_games
from tg_bot.store import Store
from tg_bot.store.address import disconnect
from tg_bot.store.private_server import private_redis
from tg_bot.tasks import cancel

KEYS = 300_000
GAMES = 40  # as many as Telegram's limits allow


@dataclass(slots=True)
class PeakLoad:
    """The worst that Redis went through."""

    stall: float = 0
    resident: int = 0


async def backups(size: Size, seconds_a_move: float = speed.SECONDS_A_MOVE) -> AsyncIterator[Row]:
    async with rigged() as rig, private_redis(rig.folder):  # which then outlasts the bot
        file = rig.folder / "backup.json.gz"
        keys = await _fill(rig.store, size(KEYS))
        crowd = Crowd(rig.tg)
        parties = await speed.start_games(crowd, min(GAMES, size(GAMES)))
        async with speed.playing(parties, warm_up=seconds_a_move, seconds_a_move=seconds_a_move):
            before = (await speed.watch(rig, crowd, 3 * seconds_a_move)).notes.turn_waits
            redis = psutil.Process((await rig.store.command("INFO", "server"))["process_id"])
            memory, peak = redis.memory_info().rss, PeakLoad()
            command = _noting_peaks(rig.store, redis, peak, _command(rig, "backup", str(file)))
            sample = await speed.during(rig, crowd, command)
        await rig.stop_bot()

        usual, waits = median(before), sample.notes.turn_waits or before
        detail = (
            f"{len(waits)} turns; usually {1000 * usual:.0f} ms, and at worst "
            f"{1000 * max(before):.0f} ms; {_took(sample.seconds, peak)}"
        )
        measure = f"Backup of {keys:,} keys"
        yield Row(f"{measure}: the longest wait over the usual", max(waits) - usual, "s", 1, detail)
        yield _peak(measure, peak, memory)

        began, peak = time.monotonic(), PeakLoad()
        await _noting_peaks(rig.store, redis, peak, _command(rig, "restore", "--force", str(file)))
        yield _peak("Restore over them", peak, memory, _took(time.monotonic() - began, peak))
        await disconnect(rig.store.redis)


async def _fill(store: Store, wanted: int) -> int:
    games = 0
    while (keys := int(await store.command("DBSIZE"))) < wanted:
        more = max(1, (wanted - keys) // 20)  # a game has fewer keys than that
        await store_waiting_games(store, range(games, games + more))
        games += more
    return keys


async def _command(rig: Rig, *arguments: str) -> None:
    settings = {"BOT_TOKEN": rig.tg.token, "DATA_DIR": str(rig.folder)}
    program = await Program.start(rig.folder, "-m", "tg_bot", *arguments, settings=settings)
    assert await program.process.wait() == 0


async def _noting_peaks(
    store: Store, redis: psutil.Process, peak: PeakLoad, work: Awaitable[None]
) -> None:
    """The size is the resident one, since Redis's own count leaves out Lua's."""

    async def ping() -> None:
        while True:
            began = time.monotonic()
            await store.command("PING")
            peak.stall = max(peak.stall, time.monotonic() - began)
            await asyncio.sleep(0.01)

    async def weigh() -> None:
        while True:
            peak.resident = max(peak.resident, redis.memory_info().rss)
            await asyncio.sleep(0.01)

    watchers = [asyncio.create_task(watch()) for watch in (ping, weigh)]
    try:
        await work
    finally:
        await cancel(*watchers)


def _took(seconds: float, peak: PeakLoad) -> str:
    return f"it took {seconds:.0f} s, and held Redis for at most {1000 * peak.stall:.0f} ms"


def _peak(measure: str, peak: PeakLoad, usual: int, *notes: str) -> Row:
    detail = "; ".join((f"{peak.resident / 10**6:.0f} MB over {usual / 10**6:.0f} MB", *notes))
    return Row(
        f"{measure}: Redis's peak memory over its usual", peak.resident / usual, "", 1.3, detail
    )
