"""Settings as people write them."""

import re
from pathlib import Path

import pytest

from tests.support.servers import ROOT
from tg_bot.problems import CannotRun
from tg_bot.settings import Settings, load_settings

TOKEN = "123456:secret-part_of-the-token"
PLAIN = f"# Мой бот\nBOT_TOKEN={TOKEN}\nTURN_SECONDS=45\n"


@pytest.fixture
def env_file(tmp_path):
    return tmp_path / ".env"


@pytest.mark.parametrize(
    "saved",
    [
        pytest.param(PLAIN.encode(), id="plain"),
        pytest.param(PLAIN.partition("\n")[2].encode("utf-8-sig"), id="BOM"),
        pytest.param(PLAIN.replace("\n", "\r\n").encode(), id="CRLF"),
        pytest.param(PLAIN.replace("\n", "\r").encode(), id="CR"),
        pytest.param(PLAIN.replace("\n", "\r\n").encode("utf-16"), id="UTF-16"),
        pytest.param(f"\ufeff{PLAIN}".encode("utf-16-be"), id="big-endian UTF-16"),
        pytest.param(PLAIN.encode("cp1251"), id="Windows-1251"),
        pytest.param(f"BOT_TOKEN=\"{TOKEN}\"\nTURN_SECONDS='45'".encode(), id="quotes"),
        pytest.param(f"BOT_TOKEN=«{TOKEN}»\nTURN_SECONDS=“45”".encode(), id="typographic quotes"),
        pytest.param(f'  BOT_TOKEN = " {TOKEN} " \n\n\tTURN_SECONDS= 45 '.encode(), id="spaces"),
        pytest.param(f"BOT_TOKEN=\u200e{TOKEN}\xa0\nTURN_SECONDS=45".encode(), id="pasted"),
        pytest.param(f"export bot_token={TOKEN}\nTURN_SECONDS=45 # quick".encode(), id="shell"),
        pytest.param(f"BOT_TOKEN=<{TOKEN}>\nTURN_SECONDS=< 45 >".encode(), id="brackets"),
        pytest.param(f'BOT_TOKEN="<{TOKEN}>"\nTURN_SECONDS=`45`'.encode(), id="more marks"),
        pytest.param(f"BOT_TOKEN={TOKEN}\nTURN_SECONDS=45,0".encode(), id="decimal comma"),
        pytest.param(f"{PLAIN}BOT_TOKEN=\n".encode(), id="added above the example"),
        pytest.param(f"BOT_TOKEN=\nOTHER=1\nPORT=\n{PLAIN}".encode(), id="added to the example"),
    ],
)
def test_an_env_file_works_however_it_was_saved(env_file, saved):
    env_file.write_bytes(saved)
    assert load_settings(env_file) == Settings(bot_token=TOKEN, turn_seconds=45)


def test_a_file_that_is_half_utf_16_is_refused_with_the_fix(env_file):
    env_file.write_bytes(PLAIN.encode("utf-16") + b"PORT=80\r\n")
    with pytest.raises(CannotRun, match=r"Save it as UTF-8\.$") as problem:
        load_settings(env_file)
    assert "secret" not in str(problem.value)


def test_the_environment_wins_over_the_file_unless_it_is_empty(env_file, monkeypatch):
    env_file.write_text(PLAIN, "utf-8")
    monkeypatch.setenv("TURN_SECONDS", "30")
    monkeypatch.setenv("BOT_TOKEN", "")
    settings = load_settings(env_file)
    assert (settings.bot_token, settings.turn_seconds) == (TOKEN, 30)


@pytest.mark.parametrize("line", [TOKEN, f"BOT_TOKEN: {TOKEN}", f'BOT_TOKEN="{TOKEN}'])
def test_a_line_that_is_no_setting_is_named_but_not_quoted(env_file, line):
    env_file.write_text(f"PORT=1\n\n{line}\n")
    with pytest.raises(CannotRun, match=r"^Line 3 of .* Write it as NAME=value\.$") as problem:
        load_settings(env_file)
    assert "secret" not in str(problem.value)


BAD_VALUES = {
    "BOT_TOKEN": ["123456", f"bot{TOKEN}", "123456:two words", "<the token>"],
    "BOT_API_URL": ["localhost:81", f"http://localhost/bot{TOKEN}", "http://a..b", "http://a:b"],
    "HTTPS_PROXY": ["ftp://me:secret@localhost:1080", "http://", "http://me:1/secret@localhost"],
    "ALL_PROXY": ["tg://proxy?server=localhost&secret=1", "socks5://", "socks5://localhost:x"],
    "REDIS_URL": ["localhost:6379", "http://:secret@localhost"],
    "DATA_DIR": ["~nobody-of-this-name/games"],
    "AUTO_BACKUP": ["hourly"],
    "TURN_SECONDS": ["0", "-1", "1,500", "1,5,0", "90s", "nan", "1e99"],
    "COMPUTER_DELAY_SECONDS": ["-1", "inf"],
    "BOARD_STYLE": ["photo", TOKEN],
    "RATE_OVERALL_PER_SECOND": ["0", "many"],
    "RATE_GROUP_PER_MINUTE": ["0", "0.5", "1,5", "1,000"],
    "RATE_PRIVATE_PER_SECOND": ["0"],
    "WEBHOOK_URL": ["localhost/telegram", "https://localhost/a b"],
    "WEBHOOK_SECRET": ["my secret!", "x" * 257],
    "MINI_APP_URL": [
        "example.org/app",
        "http://example.org",
        "http://localhost.example.org",
        "wss://example.org",
        "https:///app",
        "https://",
        "https://a..b",
        "https://example.org:0",
        "https://example.org:https",
        "https://me:secret@example.org",
        "https://example.org/app?secret=1",
        "https://example.org/app#",
        "https://example.org/my app",
    ],
    "HOST": ["127.0.0.1:8080", "http://localhost", "a..b"],
    "PORT": ["65536", "-1", "http"],
    "METRICS_PUBLIC": ["sometimes"],
    "PUBLIC_TABLES": ["sometimes"],
    "PRIVACY_URL": ["privacy", "ftp://example.org/a", "https://example.org/our policy"],
    "SUPPORT_URL": ["help@example.org", "mailto:help@example.org", "http://localhost/help"],
    "LOG_FORMAT": ["xml"],
    "LOG_LEVEL": ["loud"],
}


@pytest.mark.parametrize("name", [name.upper() for name in Settings.model_fields])
def test_a_bad_value_is_named_with_what_it_must_be(env_file, monkeypatch, name):
    for value in BAD_VALUES[name]:
        monkeypatch.setenv(name, value)
        with pytest.raises(CannotRun, match=rf"^{name} is not valid\. It must be .+\.$") as problem:
            load_settings(env_file)
        assert "secret" not in str(problem.value)


def test_values_are_taken_as_they_are_meant():
    settings = Settings(
        board_style="Text",
        bot_api_url="http://localhost:8081/",
        https_proxy="localhost:3128",
        data_dir="~/games",
        host="::",
    )
    assert settings.board_style == "text"
    assert settings.bot_api_url == "http://localhost:8081"
    assert settings.https_proxy == "http://localhost:3128"
    assert settings.data_dir == Path.home().resolve() / "games"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("https://example.org/", "https://example.org"),
        ("<https://example.org/games/Zombie/>", "https://example.org/games/Zombie"),
        ("HTTPS://Example.ORG:443/app", "https://example.org/app"),
        ("https://example.org:8443/metrics-of-fun", "https://example.org:8443/metrics-of-fun"),
        ("https://зомби.example/app", "https://xn--90aleoj.example/app"),
        ("http://localhost:8080/app", "http://localhost:8080/app"),
        ("http://[::1]:8080", "http://[::1]:8080"),
    ],
)
def test_the_apps_address_is_spelled_as_a_browser_does(typed, meant):
    settings = Settings(mini_app_url=typed, webhook_url="https://example.org/telegram")
    assert settings.mini_app_url == meant


@pytest.mark.parametrize(
    ("app", "webhook", "words"),
    [
        ("https://t.me/zombie_bot/app", "", "not a link to Telegram"),
        ("https://example.org/игра", "", "Latin letters"),
        ("https://example.org/a/../metrics", "", "are taken"),
        ("https://example.org/%6detrics", "", "Latin letters"),
        ("https://example.org//app", "", "Latin letters"),
        ("https://example.org/Metrics/", "", "are taken"),
        ("https://example.org/healthz/app", "", "are taken"),
        ("https://example.org", "https://hook.example.org/", "the same path"),
        ("https://example.org/bot/", "https://example.org/bot", "the same path"),
        ("https://example.org/bot", "https://example.org/bot/socket", "the same path"),
    ],
)
def test_an_address_that_only_looks_right_is_refused_with_the_cause(env_file, app, webhook, words):
    env_file.write_text(f"MINI_APP_URL={app}\nWEBHOOK_URL={webhook}", "utf-8")
    with pytest.raises(CannotRun, match=f"^MINI_APP_URL is not valid.*{words}"):
        load_settings(env_file)


@pytest.mark.parametrize(("typed", "meant"), [("1,5", 1.5), ("0,125", 0.125), (",5", 0.5)])
def test_a_decimal_comma_is_a_point(env_file, monkeypatch, typed, meant):
    env_file.write_text(f"COMPUTER_DELAY_SECONDS={typed}")
    monkeypatch.setenv("RATE_PRIVATE_PER_SECOND", typed)
    settings = load_settings(env_file)
    assert settings.computer_delay_seconds == settings.rate_private_per_second == meant


def test_a_comma_that_may_mark_thousands_is_not_guessed(env_file):
    env_file.write_text("TURN_SECONDS=1,500")
    with pytest.raises(CannotRun, match=r"write 1500 or 1\.5"):
        load_settings(env_file)


def test_a_folder_in_another_encoding_keeps_its_bytes_unless_games_lie_elsewhere(env_file):
    written = f"{env_file.parent}/игры".encode("cp1251")
    env_file.write_bytes(b"DATA_DIR=" + written)
    assert bytes(load_settings(env_file).data_dir) == written

    earlier = env_file.parent / ("\N{REPLACEMENT CHARACTER}" * 4)
    (earlier / "redis").mkdir(parents=True)
    assert load_settings(env_file).data_dir == earlier


def test_no_proxy_exempts_a_server(monkeypatch):
    settings = Settings(bot_api_url="https://localhost:8081", https_proxy="localhost:3128")
    monkeypatch.setenv("no_proxy", "elsewhere")
    assert settings.proxy
    monkeypatch.setenv("no_proxy", "elsewhere,localhost")
    assert settings.proxy is None


@pytest.mark.parametrize(
    ("api", "https_proxy", "chosen"),
    [
        ("https://api.example", None, "socks5://all"),
        ("https://api.example", "socks5h://own", "socks5h://own"),
        ("http://api.example", "socks5h://own", "socks5://all"),
        ("http://127.0.0.1:8081", None, None),
        ("http://[::1]:8081", None, None),
        ("http://localhost:8081", None, None),
        ("https://exempt.example", None, None),
    ],
)
def test_all_proxy_serves_where_no_other_does(env_file, monkeypatch, api, https_proxy, chosen):
    monkeypatch.setenv("all_proxy", "socks5://all")
    monkeypatch.setenv("no_proxy", "exempt.example")
    assert load_settings(env_file, bot_api_url=api, https_proxy=https_proxy).proxy == chosen


def test_printed_settings_hold_no_secret():
    settings = Settings(
        bot_token=TOKEN,
        redis_url="redis://:hunter2@localhost",
        https_proxy="me:hunter2@localhost",
        all_proxy="socks5://me:hunter2@localhost",
        webhook_secret="hunter2",
    )
    assert not re.search("hunter2|secret-part", repr(settings))


def test_the_example_file_changes_nothing():
    assert load_settings(ROOT / ".env.example") == Settings()


def test_the_operators_page_lists_every_setting():
    page = (ROOT / "docs/operations.md").read_text("utf-8")
    assert [name for name in Settings.model_fields if f"`{name.upper()}`" not in page] == []


@pytest.mark.parametrize(
    ("value", "alone"), [(None, 0), ("", 0), ('""', 0), ("2", 2), ("0.5", 0.5)]
)
def test_computers_pause_for_someone_alone_only_if_that_is_set(tmp_path, value, alone):
    file = tmp_path / ".env"
    file.write_text("" if value is None else f"COMPUTER_DELAY_SECONDS={value}")
    settings = load_settings(file)
    assert (settings.solo_delay_seconds, settings.computer_delay_seconds) == (alone, alone or 2)
