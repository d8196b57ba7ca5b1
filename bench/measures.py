"""Each measure sets up a bot of its own, and yields rows for the table."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from statistics import median

from bench import speed
from bench.backups import backups
from bench.crowd import Crowd, Party
from bench.large_groups import large_groups, many_reminders
from bench.limits import real_limits
from bench.mini_app import in_the_app, many_games, two_replicas
from bench.night import game_night
from bench.noise import noisy_group
from bench.public_tables import beside_strangers, long_queue, rush_for_tables
from bench.rig import Rig, rigged
from bench.rows import Row, Size
from bench.spectators import many_spectators
from bench.speed import percentile
from bench.waiting_games import store_waiting_games
from tg_bot.store.records import GROUP
from tg_bot.store.unit_of_work import UnitOfWork


async def cpu_and_wait(size: Size) -> AsyncIterator[Row]:
    async with rigged(size.profile) as rig:
        crowd = Crowd(rig.tg)
        parties = await speed.start_games(crowd, size(200))
        async with speed.playing(parties):
            sample = await speed.watch(rig, crowd, size(120))
        await rig.stop_bot()
        crowd.parties.clear()
        baseline = await speed.baseline_cpu_a_move(rig, sample, speed.open_turns(parties))
    moves, waits = sample.notes.moves, sample.notes.turn_waits
    each = f"bot {_ms(sample.bot_cpu / moves)}, Redis {_ms(sample.redis_cpu / moves)}"
    ratio, detail = sample.cpu_a_move / baseline, f"{each}, baseline {_ms(baseline)}"
    yield Row("CPU for a move, over the baseline's", ratio, "", 1, detail)
    detail = f"median {_ms(median(waits))}, {moves} moves"
    yield Row("Tap to the next turn, p99", 1000 * percentile(waits, 0.99), "ms", 100, detail)
    calls = (sample.sends + sample.changes) / moves
    yield Row("Sends, edits and deletes for a move", calls, "", 4)


async def with_pictures(size: Size) -> AsyncIterator[Row]:
    """Whole games, so that every deal, ending and sweep is counted."""

    async def play(party: Party) -> None:
        for _ in range(size(3)):
            await party.start()
            while await party.move(seconds=1):
                pass

    async def play_all() -> None:
        await asyncio.gather(*map(play, parties))
        await asyncio.sleep(1)  # for the last sweeps

    async with rigged(board_style="picture") as rig:
        crowd = Crowd(rig.tg)
        parties = [await crowd.party(3 + number % 5) for number in range(size(10))]
        sample = await speed.during(rig, crowd, play_all())
    moves, waits = sample.notes.moves, sample.notes.turn_waits
    calls, detail = (sample.sends + sample.changes) / moves, f"{moves} moves"
    yield Row("With pictures: sends, edits and deletes for a move", calls, "", 4, detail)
    detail = (
        f"tap to the next turn: median {_ms(median(waits))}, p99 {_ms(percentile(waits, 0.99))}"
    )
    yield Row("With pictures: CPU for a move", 1000 * sample.cpu_a_move, "ms", detail=detail)


async def many_waiting(size: Size) -> AsyncIterator[Row]:
    few, many = size(1_000), size(10_000)
    async with rigged() as rig:
        crowd = Crowd(rig.tg)
        parties = await speed.start_games(crowd, size(200))
        samples = []
        async with speed.playing(parties):
            for numbers in (range(few), range(few, many)):
                await store_waiting_games(rig.store, numbers)
                await asyncio.sleep(speed.SECONDS_A_MOVE)
                samples.append(await speed.watch(rig, crowd, size(120)))
        starts = [await _seconds_to_first_answer(rig, parties) for _ in range(3)]
    cpu = [sample.cpu_a_move for sample in samples]
    waits = [percentile(sample.notes.turn_waits, 0.99) for sample in samples]
    for name, (before, after) in (("Tap to the next turn, p99", waits), ("CPU for a move", cpu)):
        measure = f"{name}, with {many:,} games waiting over {few:,}"
        yield Row(measure, after / before, "", 1.2, f"{_ms(after)} over {_ms(before)}")
    measure = f"Start to the first answered tap, with {many:,} games"
    yield Row(measure, max(starts), "s", 3, "the slowest of 3, with Redis's own start")


async def _seconds_to_first_answer(rig: Rig, parties: list[Party]) -> float:
    await rig.stop_bot()
    turn = speed.open_turns(parties)[0]
    assert turn.chat.person
    tap, began = rig.tg.tap(turn.chat.person, turn, turn.buttons[0]), time.monotonic()
    await rig.start_bot()
    await tap.answered.wait()
    return time.monotonic() - began


async def redis_memory(size: Size) -> AsyncIterator[Row]:
    moves = size(100)
    async with rigged() as rig:
        crowd, tried = Crowd(rig.tg), 1
        while not await _lasts(party := await crowd.party(7), moves):
            tried += 1
        await asyncio.sleep(1)
        store = rig.store
        group = await UnitOfWork(store).get(GROUP, party.group.id)
        assert group
        own = {group.lobbies[0], *(str(chat.id) for chat in party.chats)}
        total = 0.0
        for key in await store.command("KEYS", f"{store.prefix}*"):
            kind, _, id = key.removeprefix(store.prefix).partition(":")
            # A mark's name does not tell its game, so each game is charged an equal part.
            share = 1 / tried if kind == "seen" else id in own
            total += share * (await store.command("MEMORY USAGE", key, "SAMPLES", 0) or 0)
    measure = f"Redis memory for a 7-player game of {moves} moves"
    yield Row(measure, total / 1000, "KB", 16, "with its group, people and messages")


async def _lasts(party: Party, moves: int) -> bool:
    await party.start()
    for _ in range(moves):
        if not await party.move():
            return False
    return True


async def bot_memory(size: Size) -> AsyncIterator[Row]:
    few, many = size(200), size(2_000)

    async def play(games: Iterator[int]) -> None:
        for _ in games:
            party = await crowd.party(3)
            await party.start()
            while await party.move(prefer="🎒"):
                pass

    async with rigged() as rig:
        crowd, sizes, began = Crowd(rig.tg), [], time.monotonic()
        for games in map(iter, (range(few), range(few, many))):
            await asyncio.gather(*(play(games) for _ in range(size(20))))
            sizes.append(rig.bot.resident_bytes / 10**6)
        rate = crowd.notes.moves / (time.monotonic() - began)
    measure = f"The bot's memory after {many:,} games, over that after {few:,}"
    yield Row(measure, sizes[1] / sizes[0], "", 1.1, f"{sizes[1]:.0f} MB over {sizes[0]:.0f} MB")
    yield Row("Moves a second, flat out", rate, detail="short games, each in a new group")


def _ms(seconds: float) -> str:
    return f"{1000 * seconds:.1f} ms"


MEASURES = {
    "cpu": cpu_and_wait,
    "pictures": with_pictures,
    "waiting": many_waiting,
    "redis": redis_memory,
    "memory": bot_memory,
    "limits": real_limits,
    "night": game_night,
    "app": in_the_app,
    "capacity": many_games,
    "spectators": many_spectators,
    "replicas": two_replicas,
    "noise": noisy_group,
    "groups": large_groups,
    "reminders": many_reminders,
    "backups": backups,
    "rush": rush_for_tables,
    "queue": long_queue,
    "strangers": beside_strangers,
}
