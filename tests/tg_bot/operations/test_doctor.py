import asyncio

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from tests.chaos.databases import DURABLE
from tests.support.proxies import relay_to
from tests.support.servers import RedisServer, free_port, refusing_writes
from tests.support.terminal import command
from tg_bot.operations.doctor import State, examine
from tg_bot.settings import Settings

pytestmark = pytest.mark.slow


@pytest.fixture
def redis_server(tmp_path):
    with RedisServer(tmp_path, *DURABLE) as server:
        yield server


@pytest.fixture(autouse=True)
def with_inline_mode(tg):
    tg.inline_mode = True


@pytest.fixture
def complaints(settings):
    async def complaints(**changes):
        findings = [found async for found in examine(Settings(**settings | changes))]
        return [f"{f.state} {f.subject}: {f.text}" for f in findings if f.state is not State.OK]

    return complaints


async def test_its_exit_code_says_whether_all_is_well(tmp_path, tg, settings):
    code, output = await command(tmp_path, "doctor", **settings)
    assert code == 0
    assert [line.partition(":")[0].split(maxsplit=1) for line in output.splitlines()] == [
        ["ok", subject] for subject in ("Token", "Inline mode", "Webhook", "Redis", "Persistence")
    ]
    code, output = await command(tmp_path, "doctor", **settings | {"bot_token": "1:hunter2"})
    assert code == 1
    assert "@BotFather" in output and "hunter2" not in output


async def test_what_is_missing_or_out_of_reach(complaints):
    closed = f"127.0.0.1:{free_port()}"
    for change, subject, fix in (
        ({"bot_token": None}, "Token", "/newbot"),
        ({"bot_api_url": f"http://{closed}"}, "Token", "HTTPS_PROXY"),
        ({"redis_url": f"redis://{closed}"}, "Redis", "correct REDIS_URL"),
        ({"webhook_url": f"https://{closed}"}, "Webhook", "WEBHOOK_SECRET"),
    ):
        [line] = await complaints(**change)
        assert line.startswith(f"FAILED {subject}") and fix in line


@pytest.mark.parametrize(
    ("config", "verdict", "fix"),
    [
        ("appendonly no", "FAILED", "appendonly yes"),
        ("appendfsync everysec", "warning", "appendfsync always"),
        ("maxmemory 1gb, maxmemory-policy allkeys-lru", "FAILED", "noeviction"),
    ],
)
async def test_a_redis_that_can_lose_games(complaints, redis_server, config, verdict, fix):
    for setting in config.split(", "):
        redis_server.client.config_set(*setting.split())
    [line] = await complaints()
    assert line.startswith(verdict) and fix in line


async def test_a_redis_that_refuses_writes(complaints, redis_server):
    with refusing_writes(redis_server):
        [line] = await complaints()
    assert line.startswith("FAILED Redis") and "min-replicas-to-write" in line


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ("CONFIG SET maxmemory 1", "is full"),
        ("CONFIG SET maxclients 1", "too many connections"),
        ("REPLICAOF 127.0.0.1 {closed}", "the primary's address"),
    ],
)
async def test_a_refusal_is_given_its_own_cause(complaints, redis_server, order, cause):
    redis_server.client.execute_command(*order.format(closed=free_port()).split())
    [line] = await complaints()
    assert line.startswith("FAILED Redis") and cause in line


async def test_a_password_for_a_redis_that_has_none(complaints, redis_server):
    [line] = await complaints(redis_url=redis_server.url.replace("//", "//:hunter2@"))
    assert "has no password" in line


@pytest.mark.parametrize(
    ("hidden", "words"),
    [
        (b"aof_enabled:", "warning Persistence: Redis does not say"),
        (b"appendfsync", "warning Persistence: Append-only, but CONFIG is closed"),
        (b"maxmemory:", "FAILED Eviction"),
    ],
)
async def test_a_hosted_redis_that_hides_a_setting(complaints, redis_server, hidden, words):
    redis_server.client.config_set("maxmemory-policy", "volatile-lru")

    async def hiding(reader, writer):
        await relay_to(
            redis_server.port, reader, writer, lambda said: said.replace(hidden, b"x" + hidden[1:])
        )

    async with await asyncio.start_server(hiding, "127.0.0.1") as relay:
        port = relay.sockets[0].getsockname()[1]
        [line] = await complaints(redis_url=f"redis://127.0.0.1:{port}")
    assert line.startswith(words)


@pytest.mark.parametrize(
    ("status", "fix"),
    [(308, "redirects"), (403, "Secret-Token"), (404, "Forward its path"), (502, "HOST=0.0.0.0")],
)
async def test_a_webhook_that_a_proxy_answers(complaints, start_bot, tg, webhook, status, fix):
    async def answer(_):
        return web.Response(status=status)

    [person] = await (await start_bot(**webhook)).people(1)
    await start_bot.stop()
    async with RawTestServer(answer, port=webhook["port"]):
        tg.say(person, person.chat, "/help")
        await tg.until(lambda: str(status) in str(tg.webhook.last_error))
        [line] = await complaints(**webhook)
    assert fix in line


async def test_each_state_of_the_webhook(complaints, start_bot, tg, webhook):
    [line] = await complaints(**webhook)
    assert "is not registered" in line

    [person] = await (await start_bot(**webhook)).people(1)
    assert await complaints(**webhook) == []
    [line] = await complaints()
    assert "To keep it, set WEBHOOK_URL" in line

    await start_bot.stop()
    tg.say(person, person.chat, "/help")
    await tg.until(lambda: tg.webhook.last_error)
    [line] = await complaints(**webhook)
    assert line.startswith("FAILED Webhook: Telegram cannot deliver") and "HOST=0.0.0.0" in line


async def test_a_restore_that_was_cut_short(complaints, redis_server, store):
    redis_server.client.set(f"{store.prefix}restoring", "some id")
    [line] = await complaints()
    assert line.startswith("FAILED Restore") and "restore` again" in line
