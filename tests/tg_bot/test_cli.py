"""Starting `zombie-bot`, and what it says when it cannot start."""

import signal

import pytest

from tests.support.servers import BotProcess, RedisServer, free_port
from tests.support.terminal import command, complaint, page_of, warnings_of

pytestmark = pytest.mark.slow


async def test_the_start_shows_the_bots_name_and_a_link_that_adds_it(tmp_path, tg, settings):
    lines = "".join(f' {name.upper()} = "{value}" \r\n' for name, value in settings.items())
    (tmp_path / ".env").write_text(lines, "utf-8-sig")
    bot = BotProcess(tmp_path)
    bot.arguments = ()  # as `make run` starts it
    async with bot:
        await bot.says(f"@{tg.bot_username} is running")
        await bot.says(f"https://t.me/{tg.bot_username}?startgroup")
        assert await bot.stop(signal.SIGINT) == 0
    assert warnings_of(bot) == []
    assert tg.token not in bot.output


async def test_with_only_a_port_set_it_says_who_can_reach_it(tmp_path, settings):
    settings["port"] = free_port()
    words = f"listens on 127.0.0.1:{settings['port']}, which only this machine reaches"
    async with BotProcess(tmp_path, **settings) as bot:
        await bot.says("is running")
        assert words in bot.output and "HOST=0.0.0.0" in bot.output
    assert words in (await command(tmp_path, "doctor", **settings))[1]


@pytest.mark.parametrize(
    ("change", "cause", "fix"),
    [
        ({"bot_token": None}, "BOT_TOKEN is not set", "@BotFather"),
        ({"bot_token": "hunter2"}, "BOT_TOKEN is not valid", "@BotFather"),
        ({"bot_token": "12345:hunter2"}, "Telegram rejects BOT_TOKEN", "@BotFather"),
        ({"turn_seconds": "soon"}, "TURN_SECONDS is not valid", "a number of seconds"),
        ({"redis_url": "redis://:1/hunter2@127.0.0.1"}, "REDIS_URL is not", "percent-encoded"),
        ({"webhook_url": "https://127.0.0.1/hook"}, "needs WEBHOOK_SECRET", "openssl rand"),
        ({"redis_url": None, "data_dir": "output.log/data"}, "Cannot use", "Set DATA_DIR"),
        ({"redis_url": None, "data_dir": "data", "path": "."}, "no redis-server", "Install"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_bad_start_is_one_line_with_cause_and_fix(tmp_path, settings, change, cause, fix):
    line = await complaint(tmp_path, "run", **settings | change)
    assert cause in line
    assert fix in line
    assert "hunter2" not in line
    assert settings["bot_token"] not in line


async def test_an_unreachable_redis_is_named_without_its_password(tmp_path, settings):
    address = f"127.0.0.1:{free_port()}"
    line = await complaint(tmp_path, **settings | {"redis_url": f"redis://:hunter2@{address}"})
    assert f"Redis at redis://{address} is unreachable" in line
    assert "correct REDIS_URL" in line
    assert "hunter2" not in line


async def test_a_wrong_redis_password_is_not_repeated(tmp_path, settings):
    with RedisServer(tmp_path, password="right") as server:
        settings["redis_url"] = server.url.replace("//", "//:hunter2@")
        line = await complaint(tmp_path, **settings)
    assert "refuses the password" in line
    assert "hunter2" not in line


@pytest.mark.parametrize("how", ["run", "playground"])
async def test_a_busy_port_asks_for_another(tmp_path, tg, settings, how):
    line = await complaint(tmp_path, how, **settings, port=tg.port)
    assert f"Port {tg.port} is already in use" in line
    assert "another PORT" in line


async def test_an_unknown_language_is_answered_with_the_known_ones(tmp_path):
    assert "ru" in await complaint(tmp_path, "playground", "--language", "klingon")


async def test_a_token_under_another_name_is_pointed_out(tmp_path, tg):
    (tmp_path / ".env").write_text(f"TELEGRAM_BOT_TOKEN={tg.token}\n")
    bot = BotProcess(tmp_path, port=0)
    bot.arguments = ()  # as `make run` starts it
    async with bot:
        await page_of(bot)
    [warning] = warnings_of(bot)
    assert warning.endswith("Did you mean BOT_TOKEN?")

    _, report = await command(tmp_path, "doctor", data_dir="data")
    assert report.startswith(f"warning Settings: {warning}\n")
    assert tg.token not in bot.output + report


ASCII = {"lc_all": "C", "pythonutf8": 0, "pythoncoerceclocale": 0}


@pytest.mark.parametrize("in_file", [True, False], ids=["in .env", "in the environment"])
async def test_a_folders_name_means_the_same_under_any_locale(tmp_path, tg, settings, in_file):
    settings |= {"redis_url": None, "data_dir": None if in_file else "мои игры"}
    (tmp_path / ".env").write_text("DATA_DIR=мои игры" * in_file, "utf-8")
    ann = tg.add_person("Ann")
    tg.say(ann, ann.chat, "/play")
    async with BotProcess(tmp_path, **settings, **ASCII):
        await tg.until(lambda: ann.chat.messages[-1].keyboard, 30)
    for locale in (ASCII, {"lc_all": "C.UTF-8"}, {"pythonioencoding": "latin-1"}):
        code, output = await command(tmp_path, "backup", "копия.json.gz", **settings, **locale)
        assert code == 0, output
        assert "копия" in output or "pythonioencoding" in locale
        (tmp_path / "копия.json.gz").unlink()
    assert {path.name for path in tmp_path.iterdir()} == {".env", "output.log", "мои игры"}


@pytest.mark.parametrize("locale", [ASCII, {"pythonioencoding": "latin-1"}], ids=str)
async def test_the_help_prints_under_any_locale(tmp_path, locale):
    code, output = await command(tmp_path, "--help", **locale)
    assert code == 0, output
    assert "playground" in output
