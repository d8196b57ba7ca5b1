"""SIGKILL at the worst moments, with the private Redis that a laptop would have."""

import signal

import pytest

from tests.support.driver import CHOICES, Driver, buttons, having, saying
from tests.support.servers import BotProcess
from tests.support.terminal import warnings_of
from tg_bot.store import Store
from tg_bot.store.address import client_for
from tg_bot.store.private_server import socket_url

pytestmark = pytest.mark.slow


@pytest.fixture
async def bot(tmp_path, settings):
    settings |= {"redis_url": None, "data_dir": tmp_path / "data"}
    async with BotProcess(tmp_path, **settings) as bot:
        await bot.says("is running")
        yield bot
        if bot.process.poll() is not None:  # only a running bot stops its Redis
            await bot.start().says("is running")


@pytest.fixture
async def play(bot, tg, settings):
    store = Store(client_for(socket_url(settings["data_dir"]), timeout=5), tg.bot_id)
    yield Driver(tg, store)
    await store.redis.connection_pool.disconnect()


async def kill_and_restart(bot):
    await bot.stop(signal.SIGKILL)
    await bot.start().says("is running")


async def test_a_game_goes_on_from_the_same_buttons_after_each_kill(bot, play):
    people = await play.people()
    group = await play.group(people)
    await play.gather(group, people[:2])
    lobby = having(group, "✋")
    await kill_and_restart(bot)
    await play.tap(people[2], lobby, "✋")
    await play.tap(people[0], lobby, "▶️")

    first, second, _ = await play.seats(group)
    await play.arrange(group, hands={0: "dog bone apple cheese umbrella"})
    await play.tap(first, first.chat, "🧟")
    targets = having(first.chat, "🎯")
    await kill_and_restart(bot)
    await play.tap(first, targets, "🎯", second.first_name)
    assert (await play.stored(group)).match.game.tables[1].zombies == ("dog",)

    turn = having(second.chat, *CHOICES)
    await kill_and_restart(bot)
    assert not saying(second.chat, "⏰")
    await play.wait(46)
    assert len(saying(second.chat, "⏰")) == 1
    await play.move(second, turn)
    assert not buttons(turn, *CHOICES)

    await play.play_out(people)
    assert having(group, "🔁")
    assert warnings_of(bot) == []


async def test_a_tap_made_while_the_bot_is_dead_counts_once_it_is_back(bot, play, tg):
    group, (first, second, third) = await play.game()
    await play.arrange(group, hands={0: "dog bone apple cheese umbrella"})
    await bot.stop(signal.SIGKILL)
    turn = having(first.chat, "🎒")
    tg.tap(first, turn, buttons(turn, "🎒")[0])
    await bot.start().says("is running")
    await play.settle()
    assert play.on_turn([first, second, third]) is second


async def test_the_next_start_takes_over_the_redis_and_stops_it_in_the_end(bot, play, settings):
    async def server():
        return (await play.store.command("INFO"))["run_id"]

    before = await server()
    await kill_and_restart(bot)
    assert await server() == before
    assert await bot.stop() == 0
    assert not (settings["data_dir"] / "redis/redis.pid").exists()
