import pytest

from tests.chaos.databases import DURABLE
from tests.servers import RedisServer, free_port, refusing_writes
from tests.terminal import command
from tg_bot.operations.doctor import State, examine
from tg_bot.settings import Settings


@pytest.fixture
def redis_server(tmp_path):
    with RedisServer(tmp_path, *DURABLE) as server:
        yield server


@pytest.fixture
def complaints(settings):
    async def complaints(**changes):
        findings = [found async for found in examine(Settings(**settings | changes))]
        return [f"{f.state} {f.subject}: {f.text}" for f in findings if f.state is not State.OK]

    return complaints


async def test_its_exit_code_says_whether_all_is_well(tmp_path, tg, settings):
    code, output = await command(tmp_path, "doctor", **settings)
    assert code == 0
    assert [line.split()[:2] for line in output.splitlines()] == [
        ["ok", f"{subject}:"] for subject in ("Token", "Webhook", "Redis", "Persistence")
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
    assert line.startswith("FAILED Redis")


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
    assert line.startswith("FAILED Webhook: Telegram cannot deliver")


async def test_a_restore_that_was_cut_short(complaints, redis_server, store):
    redis_server.client.set(f"{store.prefix}restoring", "some id")
    [line] = await complaints()
    assert line.startswith("FAILED Restore") and "restore` again" in line
