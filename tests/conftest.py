import logging
import os
from contextlib import AsyncExitStack
from itertools import count

import pytest
import uvloop

from tests.support.driver import Driver
from tests.support.pages import Pages
from tests.support.parser import html_sent, parsed
from tests.support.servers import NO_LIMITS, RedisServer, free_port
from tg_bot.app import running
from tg_bot.limits import Limit, Limits
from tg_bot.playground import StandIn
from tg_bot.settings import Settings
from tg_bot.store import Store
from tg_bot.store.address import client_for

# A test is slow if it uses such a fixture, or its file imports such a name.
SLOW = {"start_bot", "browser", "chromium", "BotProcess"}


def pytest_configure(config):
    config.addinivalue_line("markers", "quick: run by `make quick`, though it starts the bot")


def pytest_asyncio_loop_factories():
    return {"uvloop": uvloop.new_event_loop}  # as the bot runs


@pytest.hookimpl(tryfirst=True)  # before `-m` chooses
def pytest_collection_modifyitems(items):
    for item in items:
        uses = {*item.fixturenames, *vars(item.module)}
        if uses & SLOW and not item.get_closest_marker("quick"):
            item.add_marker("slow")


@pytest.fixture(autouse=True)
def no_settings_from_outside(monkeypatch):
    for name in list(os.environ):
        if name.lower() in Settings.model_fields:
            monkeypatch.delenv(name)


@pytest.fixture(scope="session")
def shared_redis(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture
def redis_server(shared_redis):
    """A real, empty Redis."""
    shared_redis.client.flushall()
    return shared_redis


@pytest.fixture
async def tg():
    async with StandIn() as tg:
        yield tg


@pytest.fixture
async def store(redis_server, tg):
    store = Store(client_for(redis_server.url, timeout=5), tg.bot_id)
    yield store
    await store.redis.connection_pool.disconnect()


@pytest.fixture
def settings(tg, redis_server):
    """The bot's settings by name. Change them before the bot starts.

    Afterwards Telegram's own parser reads whatever the bot has sent, from any process.
    """
    yield NO_LIMITS | {
        "bot_token": tg.token,
        "bot_api_url": tg.url,
        "redis_url": redis_server.url,
        "board_style": "text",
        "computer_delay_seconds": 0,
    }
    for html in html_sent(tg):
        parsed(html)


@pytest.fixture
def limits():
    """The bot's `Limits` by name. Change them before the bot starts."""
    return {"pause_after_updates": 0}  # it adds up, tap by tap


@pytest.fixture
def webhook():
    """The settings that turn it on."""
    port = free_port()
    return {
        "webhook_url": f"http://127.0.0.1:{port}/hook",
        "webhook_secret": "s3cret",
        "port": port,
    }


@pytest.fixture
async def start_bot(tg, settings, limits, caplog):
    """Start the real bot in this process. A test in which it logs an unexpected error fails."""
    async with AsyncExitStack() as stack:

        async def start(**changes):
            chosen = Settings(**(settings | changes))
            app = await stack.enter_async_context(
                running(chosen, False, Limits(**limits), lambda: next(start.seeds))
            )
            start.app = app
            return Driver(tg, app.store, chosen.computer_delay_seconds)

        start.seeds = count(1)  # of its deals
        start.stop = stack.aclose
        start.expected_errors = ()
        yield start
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert [r.getMessage() for r in errors if r.getMessage() not in start.expected_errors] == []


@pytest.fixture
async def play(start_bot):
    return await start_bot()


@pytest.fixture
async def pages(tg, settings, limits, start_bot):
    """Turns the Mini App on, and opens pages on it. Ask for it before `play`."""
    limits["socket_messages"] = Limit(10_000, 10)  # they are quick
    port = free_port()
    url = tg.main_web_app = f"http://127.0.0.1:{port}/app"
    settings.update(mini_app_url=url, port=port)
    async with Pages(tg, url) as pages:
        yield pages
