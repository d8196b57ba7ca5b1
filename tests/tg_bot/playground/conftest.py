import io

import pytest
from PIL import Image
from telegram import Bot
from telegram.request import HTTPXRequest

from tg_bot.playground import StandIn


@pytest.fixture
async def tg():
    async with StandIn() as tg:
        yield tg


@pytest.fixture
def connect():
    """Make a python-telegram-bot client of a stand-in."""

    def connect(tg, token=None):
        # Loading certificates is most of a client's start-up, and plain HTTP needs none.
        request = HTTPXRequest(httpx_kwargs={"verify": False, "trust_env": False})
        return Bot(token or tg.token, f"{tg.url}/bot", request=request, get_updates_request=request)

    return connect


@pytest.fixture
async def bot(tg, connect):
    async with connect(tg) as bot:
        yield bot


@pytest.fixture
def ann(tg):
    """Someone who has opened the bot."""
    ann = tg.add_person("Ann")
    tg.say(ann, ann.chat, "/start")
    tg.updates.clear()
    return ann


@pytest.fixture
def bob(tg):
    """Someone who has never opened the bot."""
    return tg.add_person("Bob", language="ru")


@pytest.fixture
def group(tg, ann, bob):
    group = tg.add_group("Family", [ann, bob])
    tg.add_bot(group, by=ann)
    tg.updates.clear()
    return group


@pytest.fixture
def news(bot):
    """Fetch and confirm the updates that are waiting."""

    async def news():
        updates = await bot.get_updates()
        if updates:
            await bot.get_updates(offset=updates[-1].update_id + 1)
        return updates

    return news


@pytest.fixture
def picture():
    file = io.BytesIO()
    Image.new("RGB", (400, 300), "seagreen").save(file, "JPEG")
    return file.getvalue()
