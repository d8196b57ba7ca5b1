"""Calls over a network that goes silent."""

import asyncio
from contextlib import suppress

import pytest
from telegram.error import TimedOut

from tests.support.proxies import proxy_server
from tg_bot.bot_api.client import make_bot
from tg_bot.limits import Limits


class Relay:
    """Like a NAT: it says nothing about the connections that it has forgotten."""

    def __init__(self, far_port):
        self.far_port = far_port
        self.opened, self.open, self.forgotten = 0, set(), set()

    def forget_all(self):
        self.forgotten |= self.open

    async def serve(self, reader, writer):
        async def carry(source, target):
            with suppress(OSError):
                while data := await source.read(2**16):
                    if writer not in self.forgotten:
                        target.write(data)
            target.close()

        self.opened += 1
        self.open.add(writer)
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.far_port)
        await asyncio.gather(carry(reader, far_writer), carry(far_reader, writer))
        self.open.remove(writer)

    async def comes_down_to(self, connections):
        async with asyncio.timeout(10):
            while len(self.open) > connections:  # noqa: ASYNC110
                await asyncio.sleep(0.01)


@pytest.fixture
async def relay(tg):
    relay = Relay(tg.port)
    async with await asyncio.start_server(relay.serve, "127.0.0.1") as server:
        relay.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        yield relay
        await relay.comes_down_to(0)


@pytest.fixture(params=[None, "socks5"], ids=["direct", "through SOCKS"])
async def proxy(request):
    async with proxy_server() as server:
        yield request.param and f"{request.param}://{server.address}"


@pytest.fixture
async def bot(tg, proxy, relay):
    bot = make_bot(tg.token, relay.url, proxy)
    yield bot
    await bot.request.shutdown()


async def test_after_one_time_out_no_dead_connection_is_tried_again(tg, relay, bot):
    for _ in range(2):
        await asyncio.gather(*(bot.get_me() for _ in range(5)))
    assert relay.opened == 5

    relay.forget_all()
    with pytest.raises(TimedOut):
        await bot.get_me(read_timeout=0.1)
    for _ in range(5):
        assert (await bot.get_me(read_timeout=5)).id == tg.bot_id
    assert relay.opened == 6
    await relay.comes_down_to(1)


async def test_a_call_under_way_outlives_the_time_out_of_another(tg, relay, bot):
    await bot.get_me()
    relay.forget_all()
    doomed = asyncio.create_task(bot.get_me(read_timeout=0.2))
    poll = asyncio.create_task(bot.get_updates(timeout=10))
    with pytest.raises(TimedOut):
        await doomed

    ann = tg.add_person("Ann")
    tg.say(ann, ann.chat, "/start")
    assert [update.message.text for update in await poll] == ["/start"]
    await relay.comes_down_to(0)


async def test_a_handshake_that_gets_no_answer_is_given_up_early(tg, proxy):
    callers = []
    async with await asyncio.start_server(lambda _, to: callers.append(to), "127.0.0.1") as mute:
        url = f"https://127.0.0.1:{mute.sockets[0].getsockname()[1]}"
        bot = make_bot(tg.token, url, proxy, Limits(connect_seconds=0.1))
        with pytest.raises(TimedOut):
            await asyncio.wait_for(bot.get_me(read_timeout=600), 10)
        await bot.request.shutdown()
        for caller in callers:
            caller.close()


@pytest.mark.slow
async def test_a_proxy_that_stops_answering_retires_the_connections_through_it(tg):
    async with proxy_server() as proxy:
        bot = make_bot(tg.token, tg.url, f"socks5://{proxy.address}", Limits(connect_seconds=0.5))
        await bot.get_me()
        proxy.handler.handle, handle = lambda _: asyncio.sleep(60), proxy.handler.handle
        kept, new = await asyncio.gather(bot.get_me(), bot.get_me(), return_exceptions=True)
        assert (kept.id, type(new)) == (tg.bot_id, TimedOut)

        proxy.handler.handle = handle
        await bot.get_me()
        await bot.request.shutdown()
    assert proxy.connections == 3
