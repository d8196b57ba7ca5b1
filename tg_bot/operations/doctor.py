"""Checks a set-up, and gives the fix for whatever is wrong."""

import re
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from telegram import WebhookInfo
from telegram.error import InvalidToken, TelegramError

from tg_bot import problems
from tg_bot.bot_api.client import Untrusted, make_bot
from tg_bot.bot_api.intake.webhook import is_failing
from tg_bot.operations import app_checks
from tg_bot.operations.auto_backup import check_nothing_is_lost
from tg_bot.operations.diagnosis import (
    Finding,
    State,
    fix_for_silence,
    fix_for_status,
    where_it_listens,
)
from tg_bot.settings import Settings
from tg_bot.store import Store, StoreAway, status
from tg_bot.store.backup import is_half_restored, kept_file, taken_at
from tg_bot.store.compaction import REWRITE_SECONDS, is_older
from tg_bot.store.opening import explain, open_store

RECENT_ERROR_SECONDS = 600
CLOCKS_MAY_DIFFER = 30


async def examine(settings: Settings) -> AsyncIterator[Finding]:
    async for finding in _telegram(settings):
        yield finding
    if settings.listening_port is not None:
        yield Finding("Port", State.OK, where_it_listens(settings))
    is_stopped = False
    try:
        bot_id = settings.bot_id if settings.bot_token else 0
        async with open_store(settings.redis_url, settings.data_dir, bot_id) as store:
            async for finding in _redis(store, settings):
                yield finding
            is_stopped = not (await status.read_status(store)).replicas
            if settings.keeps_backup:
                yield await _backup(store, kept_file(settings.data_dir, bot_id), is_stopped)
    except problems.CannotRun as problem:
        yield Finding("Redis", State.FAILED, str(problem))
    except StoreAway as error:
        yield Finding("Redis", State.FAILED, f"It {explain(error)}")
    try:
        if url := settings.mini_app:
            async for finding in app_checks.address(url, settings, is_stopped):
                yield finding
    except problems.CannotRun as problem:
        yield Finding("Mini App", State.FAILED, str(problem))


async def _telegram(settings: Settings) -> AsyncIterator[Finding]:
    try:
        bot = make_bot(settings.token, settings.bot_api_url, settings.proxy)
    except problems.CannotRun as problem:
        yield Finding("Token", State.FAILED, str(problem))
        return
    try:
        me = await bot.get_me()
        yield Finding("Token", State.OK, f"It belongs to @{me.username}.")
        if me.can_join_groups is False:
            yield Finding("Groups", State.WARNING, problems.GROUPS_ARE_OFF)
        if me.supports_inline_queries:
            yield Finding("Inline mode", State.OK, "It is on, so a game can start in any chat.")
        else:
            yield Finding("Inline mode", State.WARNING, problems.INLINE_MODE_IS_OFF)
        yield Finding("Webhook", *_webhook(settings, await bot.get_webhook_info()))
        if settings.mini_app_url:
            yield app_checks.main_app(settings.mini_app_url, me)
    except InvalidToken:
        yield Finding("Token", State.FAILED, problems.TOKEN_IS_REJECTED)
    except Untrusted as error:
        text = f"Telegram's cannot be trusted ({error}). {Untrusted.FIX}"
        yield Finding("Certificate", State.FAILED, text)
    except TelegramError as error:
        fix = "Check the network, HTTPS_PROXY and BOT_API_URL."
        yield Finding("Token", State.FAILED, f"Telegram is out of reach ({error}). {fix}")
    finally:
        await bot.request.shutdown()


def _webhook(settings: Settings, info: WebhookInfo) -> tuple[State, str]:
    try:
        wanted = settings.webhook
    except problems.CannotRun as problem:
        return State.FAILED, str(problem)
    if not wanted and info.url:
        fix = "`zombie-bot run` removes it and polls. To keep it, set WEBHOOK_URL."
        return State.WARNING, f"One is set at Telegram. {fix}"
    if not wanted:
        return State.OK, "None is set, so the bot polls."
    if info.url and info.url != wanted[0]:
        fix = (
            "`zombie-bot run` sets it to WEBHOOK_URL. If that address was never yours, "
            "revoke the token in @BotFather."
        )
        return State.FAILED, f"It points elsewhere ({urlsplit(info.url).hostname}). {fix}"
    if not info.url:
        return State.WARNING, "WEBHOOK_URL is not registered. `zombie-bot run` does that."
    if is_failing(info, within=RECENT_ERROR_SECONDS):
        fix = _fix_for_webhook(info.last_error_message or "", settings)
        return State.FAILED, f"Telegram cannot deliver ({info.last_error_message}). {fix}"
    return State.OK, f"It is registered. Updates waiting: {info.pending_update_count}."


def _fix_for_webhook(error: str, settings: Settings) -> str:
    if status := re.search(r"webhook: (\d{3})", error):
        fix = fix_for_status(int(status[1]), settings)
        if status[1] == "403":
            fix += " It must pass X-Telegram-Bot-Api-Secret-Token on."
    elif "ssl" in error.lower():
        return (
            "It needs a current certificate for its name from a public authority, with its chain."
        )
    elif "resolve" in error.lower():
        return "Check the spelling of its host name, and its DNS record."
    else:
        fix = fix_for_silence(settings)
    return f"If the bot is running: {fix}"


async def _backup(store: Store, file: Path, is_stopped: bool) -> Finding:
    try:
        await check_nothing_is_lost(store, file)
        taken = f"{file} is of {taken_at(file)}."
    except problems.CannotRun as problem:
        return Finding("Backup", State.FAILED, str(problem))
    except OSError:
        text = (
            f"There is none yet. The running bot writes {file} once it has data, or logs why not."
        )
        return Finding("Backup", State.OK if is_stopped else State.WARNING, text)
    if not is_stopped and is_older(file, 2 * REWRITE_SECONDS):
        return Finding("Backup", State.WARNING, f"{taken} The log says why it is not replaced.")
    return Finding("Backup", State.OK, taken)


async def _redis(store: Store, settings: Settings) -> AsyncIterator[Finding]:
    if await is_half_restored(store):
        fix = "Wait for it, or run `zombie-bot restore` again."
        yield Finding("Restore", State.FAILED, f"One has not finished, so games wait. {fix}")
        return
    info, counts = await store.command("INFO"), await status.read_status(store)
    await status.check_writable(store)
    version = info.get("valkey_version") or info.get("redis_version")
    running = f"Running games: {counts.games}. Replicas: {counts.replicas}."
    yield Finding("Redis", State.OK, f"Version {version} takes writes. {running}")
    for trouble in sorted(set(counts.troubles)):
        yield Finding("Bot", State.FAILED, trouble)
    if abs(apart := counts.server_time / 1000 - time.time()) > CLOCKS_MAY_DIFFER:
        side = "ahead of" if apart > 0 else "behind"
        text = f"Redis's is {abs(apart):.0f} s {side} this machine's. Countdowns show Redis's time."
        yield Finding("Clock", State.WARNING, f"{text} Keep both right with NTP.")
    # A hosted one may have a limit that it does not show.
    if info.get("maxmemory") != 0 and info.get("maxmemory_policy", "noeviction") != "noeviction":
        fix = "Set maxmemory-policy noeviction, which a host calls the eviction policy."
        yield Finding("Eviction", State.FAILED, f"When full, Redis deletes our keys. {fix}")
    state, text = await _persistence(store, info.get("aof_enabled"))
    if not settings.redis_url:
        text += f" It is in {settings.data_dir}: on a hosting platform, put that on a volume."
    yield Finding("Persistence", state, text)


async def _persistence(store: Store, append_only: int | None) -> tuple[State, str]:
    if append_only is None:
        return State.WARNING, "Redis does not say. Check with its host that every write is kept."
    if not append_only:
        return State.FAILED, (
            "A Redis crash loses all since its last snapshot, unless a replica takes over. "
            "Set appendonly yes and appendfsync always, or choose a hosted plan with persistence."
        )
    fsync = None
    with suppress(StoreAway):  # most hosted servers have CONFIG turned off
        fsync = (await store.command("CONFIG GET", "appendfsync")).get("appendfsync")
    if not fsync:
        return State.WARNING, "Append-only, but CONFIG is closed. Check that appendfsync is always."
    if fsync != "always":
        return State.WARNING, "A power cut can lose the last moves. Set appendfsync always."
    return State.OK, "Every change is on disk before it is confirmed."
