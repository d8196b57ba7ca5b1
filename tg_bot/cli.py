"""The `zombie-bot` command. Each subcommand imports what it needs, so that all start quickly."""

import asyncio
import io
import logging
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from tg_bot.logs import set_up_logs
from tg_bot.misspellings import settings_warnings
from tg_bot.problems import CannotRun
from tg_bot.settings import HOW_TO_GET_A_TOKEN, Settings, load_settings
from tg_bot.simulate import simulate

# A command must not fail for a setting that it has no use for.
_NO_PROXY: dict[str, Any] = {"https_proxy": None, "all_proxy": None}
_NO_REAL_BOT: dict[str, Any] = _NO_PROXY | dict.fromkeys(
    ("bot_api_url", "redis_url", "data_dir", "webhook_url", "webhook_secret", "mini_app_url"), ""
)

log = logging.getLogger(__name__)

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,  # they would print variables, and with them the token
    help="A Telegram bot for the card game «Зомби! Спасайся кто может!».\n\n"
    "With no command it serves Telegram if BOT_TOKEN is set, and otherwise the playground. "
    "Settings come from the environment or .env.",
)


@app.callback(invoke_without_command=True)
def run_or_play(context: typer.Context) -> None:
    if context.invoked_subcommand:
        return
    if load_settings(**_NO_REAL_BOT).bot_token:
        run()
    else:
        print(f"No BOT_TOKEN, so this is the playground. For a real bot: {HOW_TO_GET_A_TOKEN}")
        playground()


@app.command()
def run() -> None:
    """Serve Telegram."""
    settings = _settings()  # first, since it tells Windows that the next import would fail
    from tg_bot.operations.listener import allow_many_sockets
    from tg_bot.serve import serve_telegram, until_stopped

    allow_many_sockets()
    until_stopped(serve_telegram(settings))


@app.command()
def playground(
    language: Annotated[
        str | None, typer.Option(help="The players' language.", show_default="your system's")
    ] = None,
) -> None:
    """Try the real bot in a browser, with no token: you play everyone."""
    from tg_bot import locales
    from tg_bot.serve import serve_playground, until_stopped

    if language and language not in locales.codes():
        raise CannotRun(f"--language must be one of: {', '.join(locales.codes())}.")
    settings = _settings(**_NO_REAL_BOT, bot_token=None)  # nothing here may touch a real game
    # Such as `ru_RU`. Unlike the `locale` module's answer, it needs no installed locale.
    system = os.getenv("LC_ALL") or os.getenv("LC_MESSAGES") or os.getenv("LANG", "")
    until_stopped(serve_playground(settings, language or locales.closest(system.partition(".")[0])))


@app.command()
def doctor() -> None:
    """Check the token, Redis, the webhook and the Mini App, and say how to fix what is wrong."""
    from tg_bot.operations.diagnosis import Finding, State
    from tg_bot.operations.doctor import examine

    def show(finding: Finding) -> None:
        print(f"{finding.state:8}{finding.subject}: {finding.text}")

    async def report() -> bool:
        is_well = True
        async for finding in examine(settings):
            show(finding)
            is_well &= finding.state is not State.FAILED
        return is_well

    settings = _settings(lambda warning: show(Finding("Settings", State.WARNING, warning)))
    if not asyncio.run(report()):
        raise typer.Exit(1)


@app.command()
def stats() -> None:
    """Count people, groups and finished games for the day, the week and the month."""
    from tg_bot.operations.stats import table

    print(asyncio.run(table(_settings(**_NO_PROXY))))


@app.command()
def backup(file: Annotated[Path, typer.Argument(help="Such as zombie.json.gz.")]) -> None:
    """Write all of the bot's data to a file. The bot can go on running."""
    from tg_bot.operations.backup_files import write_backup

    keys = asyncio.run(write_backup(_settings(**_NO_PROXY), file))
    print(f"Wrote {keys} keys to {file}.")


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(help="A file from `backup`.")],
    force: Annotated[bool, typer.Option("--force", help="Overwrite the data in Redis.")] = False,
) -> None:
    """Put a backup into Redis. Stop the bot first."""
    from tg_bot.operations.backup_files import restore_backup

    keys = asyncio.run(restore_backup(_settings(**_NO_PROXY), file, force))
    print(f"Restored {keys} keys from {file}.")


app.command()(simulate)


def main() -> None:
    _print_any_text()
    try:
        app(prog_name="zombie-bot")
    except CannotRun as problem:
        sys.exit(str(problem))


def _print_any_text() -> None:
    """Python's own stdout raises on a letter that the locale lacks, as in a folder's name."""
    for stream in (sys.stdout, sys.stderr):
        if not isinstance(stream, io.TextIOWrapper):
            continue
        if stream.encoding == "ascii":  # that is, no locale: the terminal is UTF-8 in practice
            stream.reconfigure(encoding="utf-8", errors="surrogateescape")
        else:
            stream.reconfigure(errors="backslashreplace")


def _settings(warn: Callable[[str], None] = log.warning, **overrides: Any) -> Settings:
    if os.name != "posix":
        raise CannotRun("The bot does not run on Windows itself. Use WSL or Docker.")
    settings = load_settings(**overrides)
    set_up_logs(settings.log_format, settings.log_level, settings.bot_token)
    for warning in settings_warnings():
        warn(warning)
    return settings
