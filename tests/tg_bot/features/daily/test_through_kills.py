"""A first try counts once, wherever the bot dies."""

import asyncio
import signal

from core.challenges.progress import FirstTry, Score
from tests.support.challenges import KNOWN_DEAL, challenge_lobby, make, moves_to_par, progress
from tests.support.driver import NAMES, Driver, last
from tests.support.servers import BotProcess
from tg_bot.features.daily.storage import results_of
from tg_bot.store.unit_of_work import UnitOfWork


async def test_a_kill_amid_doubled_first_and_last_taps_counts_each_try_once(
    day, tg, store, settings, tmp_path
):
    play, moves = Driver(tg, store), moves_to_par(KNOWN_DEAL)

    async def tap_twice_and_kill(taps):
        sent = [tg.tap(person, last(person.chat), data) for person, data in taps * 2]
        await asyncio.wait_for(sent[0].answered.wait(), 30)
        await bot.stop(signal.SIGKILL)
        await bot.start().says("is running")
        await play.settle()

    async with BotProcess(tmp_path, **settings) as bot:
        await bot.says("is running")
        people = await play.people(len(NAMES))
        await tap_twice_and_kill([(person, f"daily!::{day}:0:") for person in people])
        winning = []
        for person in people:
            await make(play, person, moves[:-1])
            lobby, move = await challenge_lobby(play, person), moves[-1]
            about = f"{lobby.id}:{lobby.games}:{lobby.match.turn_number}"
            winning.append((person, f"move:{about}:{move.card}.{move.target}"))
        await tap_twice_and_kill(winning)

    assert await results_of(UnitOfWork(store), day) == {6: len(people)}
    for person in people:
        reached = await progress(play, person)
        assert (reached.last_try, reached.streak) == (FirstTry(day, Score(6, won=True)), 1)
