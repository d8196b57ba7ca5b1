"""Connections that never sign in cost little, and keep nobody out."""

import asyncio
import logging
from contextlib import ExitStack, suppress

import pytest

from tests.support.pages import Pages
from tests.support.servers import BotProcess, http

pytestmark = pytest.mark.slow

GET = b"GET /app HTTP/1.1\r\nHost: x\r\n"
UPGRADE = (
    b"GET /app/socket HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
)


@pytest.fixture
async def connect(settings):
    with ExitStack() as stack:

        async def connect(sent=b""):
            reader, writer = await asyncio.open_connection("127.0.0.1", settings["port"])
            stack.callback(writer.close)
            writer.write(sent)
            return reader

        yield connect


async def until_closed(reader):
    """All that the bot has sent by then."""
    with suppress(ConnectionError):
        return await asyncio.wait_for(reader.read(), 8)
    return b""


async def test_one_that_sends_no_whole_request_is_dropped(pages, start_bot, connect, limits):
    limits["request_seconds"] = 0.2
    await start_bot()
    for sent in (b"", GET):
        assert await until_closed(await connect(sent)) == b""


async def test_an_idle_one_is_dropped_and_a_page_is_not(pages, start_bot, connect, limits):
    limits["idle_seconds"] = 2
    play = await start_bot()
    page = await pages.open(*await play.people(1))
    other = await pages.open(*await play.people(1))
    assert b"200 OK" in await until_closed(await connect(GET + b"\r\n"))
    assert await page.ask("rules") and await other.ask("rules")


@pytest.mark.parametrize("sent", [b"", GET, UPGRADE + b"\r\n"])
async def test_the_longest_waiting_makes_room(pages, start_bot, connect, settings, limits, sent):
    limits.update(anonymous_connections=4, hello_seconds=60)
    play = await start_bot()
    ann, bob = await play.people(2)
    page = await pages.open(ann)
    crowd = [await connect(sent) for _ in range(12)]
    for reader in crowd[:6]:
        await until_closed(reader)
    assert (await http("GET", settings["port"], "/healthz"))[0] == 200
    assert await page.ask("rules") and (await pages.open(bob)).state


async def test_endless_headers_are_cut_off(pages, play, connect):
    headers = b"".join(b"X-%d: %b\r\n" % (number, b"a" * 8000) for number in range(10))
    assert await until_closed(await connect(GET + headers)) == b""


async def test_a_proxys_many_requests_are_all_answered(pages, play):
    for _ in range(60):
        async with pages.session.post(pages.url, headers={"Cookie": "a" * 4000}) as response:
            assert response.status == 405


async def test_nonsense_is_refused_and_not_logged(pages, play, connect, caplog):
    for sent in (
        GET + b"no colon\r\n\r\n",
        GET + b"Content-Length: -1\r\n\r\n",
        GET + b"X: " + b"a" * 9000 + b"\r\n\r\n",
        UPGRADE + b"Sec-WebSocket-Protocol: chat\r\n\r\n",
    ):
        assert b" 400 " in await (await connect(sent)).readline()
    assert [line for line in caplog.records if line.levelno >= logging.WARNING] == []


async def test_with_few_files_neither_silence_nor_pages_stop_the_webhook(
    tmp_path, tg, settings, webhook, connect
):
    settings.update(webhook, mini_app_url=f"http://127.0.0.1:{webhook['port']}/app")
    bot = BotProcess(tmp_path, **settings)
    bot.program = ["sh", "-c", 'ulimit -n 256; exec "$@"', "sh", *bot.program]
    async with bot, Pages(tg, settings["mini_app_url"]) as pages:
        await bot.says("is running")
        await asyncio.gather(*(connect() for _ in range(300)))
        for number in range(64):
            await pages.open(tg.add_person(f"Guest{number}"))
        zed, page = tg.add_person("Zed"), await pages.connect()
        await page.send("hello", init_data=tg.init_data(zed))
        assert await page.closing() == (1013, "full")
        assert (await http("GET", settings["port"], "/healthz"))[0] == 200
        tg.say(zed, zed.chat, "/start")
        await tg.until(lambda: len(zed.chat.messages) > 1, 20)
        assert '"error"' not in bot.output
