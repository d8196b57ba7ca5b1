"""Warnings for settings that were written and are not read."""

import pytest

from tests.support.servers import ROOT
from tg_bot.misspellings import settings_warnings

TOKEN = "123456:secret-part_of-the-token"


@pytest.fixture
def warnings_for(tmp_path, monkeypatch):
    def warnings_for(text):
        (tmp_path / ".env").write_text(text, "utf-8")
        warnings = settings_warnings()
        assert "secret-part" not in str(warnings)
        return warnings

    monkeypatch.chdir(tmp_path)
    return warnings_for


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        (f"TELEGRAM_BOT_TOKEN={TOKEN}", "BOT_TOKEN"),
        ("TELEGRAM_BOT_TOKEN=", "BOT_TOKEN"),
        ("token=", "BOT_TOKEN"),
        ("TELEGRAM_API_KEY=", "BOT_TOKEN"),
        ("BOT_TOEKN=", "BOT_TOKEN"),
        ("BOT-TOKEN=", "BOT_TOKEN"),
        ("ВОТ_TOKEN=", "BOT_TOKEN"),
        (f"ТОКЕН=<{TOKEN}>", "BOT_TOKEN"),
        ("TURN_SECOND=30", "TURN_SECONDS"),
        ("TURN_TIMEOUT=30", "TURN_SECONDS"),
        ("COMPUTER_DELAY=1", "COMPUTER_DELAY_SECONDS"),
        ("RATE_GROUP_PER_SECOND=1", "RATE_GROUP_PER_MINUTE"),
        ("HTTP_PROXY=http://proxy", "HTTPS_PROXY"),
        ("PROXY_URL=socks5://proxy", "HTTPS_PROXY"),
        ("REDIS_PORT=6379", "REDIS_URL"),
        ("WEBHOOK_SECRET_TOKEN=x", "WEBHOOK_SECRET"),
        ("WEBHOOK_PORT=8443", "PORT"),
        ("TELEGRAM_API_URL=http://localhost", "BOT_API_URL"),
        ("MINIAPP_URL=https://example.org", "MINI_APP_URL"),
        ("WEB_APP_URL=https://example.org", "MINI_APP_URL"),
        ("TELEGRAM_WEBAPP=https://example.org", "MINI_APP_URL"),
        ("TMA_URL=https://example.org", "MINI_APP_URL"),
        ("LOGLEVEL=debug", "LOG_LEVEL"),
        ("ZOMBIE_BOT_DATA_DIR=games", "DATA_DIR"),
    ],
)
def test_a_wrong_name_is_shown_with_the_one_that_was_meant(warnings_for, line, meant):
    name = line.partition("=")[0]
    assert warnings_for(f"# Мой бот\n\n{line}\n") == [
        f"Line 3 of .env: {name} is not a setting, so it is ignored. Did you mean {meant}?"
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("COLOUR=green", "COLOUR is not a setting, so it is ignored. docs/operations.md lists"),
        (f"{TOKEN}=", "this name is not a setting"),
        ("SSL_CERT_FILE=ours.pem", "Set it in the environment"),
        ("TURN_SECONDS=30\nturn_seconds=45\nTURN_SECONDS=", "Only line 2 counts"),
    ],
)
def test_other_lines_that_do_nothing(warnings_for, text, words):
    [warning] = warnings_for(text)
    assert words in warning


def test_a_right_file_gets_no_warning(warnings_for):
    example = (ROOT / ".env.example").read_text("utf-8")
    assert warnings_for(f"{example}bot_token={TOKEN}\nCOMPOSE_PROJECT_NAME=zombie\n") == []


@pytest.mark.parametrize("name", [".env.txt", "env", ".env.example"])
def test_a_token_in_a_file_that_is_not_read(tmp_path, warnings_for, name):
    (tmp_path / name).write_text(f"BOT_TOKEN={TOKEN}")
    (tmp_path / "env.txt").write_text("something else altogether")
    assert warnings_for("BOT_TOKEN=") == [
        f"There is a token in {name}, which is not read. Move it to .env."
    ]
    assert warnings_for(f"BOT_TOKEN={TOKEN}") == []


def test_in_the_environment_only_a_near_miss_of_an_unset_one_counts(warnings_for, monkeypatch):
    others = ("HOSTNAME", "HOSTS", "http_proxy", "REDIS_PORT", "GITHUB_TOKEN", "XDG_DATA_DIRS")
    for name, value in (dict.fromkeys(others, "1") | {"TG": TOKEN, "TURN_SECOND": "30"}).items():
        monkeypatch.setenv(name, value)
    assert warnings_for("") == [
        "TG in the environment is not a setting. Did you mean BOT_TOKEN?",
        "TURN_SECOND in the environment is not a setting. Did you mean TURN_SECONDS?",
    ]
    assert warnings_for(f"BOT_TOKEN={TOKEN}\nTURN_SECONDS=30") == []
