"""Checks a set-up, and gives the fix for whatever is wrong."""

import time
from collections.abc import AsyncIterator
from urllib.parse import urlsplit

from telegram import WebhookInfo
from telegram.error import InvalidToken, TelegramError

from tg_bot import problems
from tg_bot.bot_api import Untrusted, make_bot
from tg_bot.intake.webhook import is_failing
from tg_bot.operations import app_checks
from tg_bot.operations.findings import Finding, State
from tg_bot.settings import Settings
from tg_bot.store import Store, StoreAway, census
from tg_bot.store.backup import is_half_restored
from tg_bot.store.opening import open_store

RECENT_ERROR_SECONDS = 600
CLOCKS_MAY_DIFFER = 30


async def examine(settings: Settings) -> AsyncIterator[Finding]:
    async for finding in _telegram(settings):
        yield finding
    is_stopped = False
    try:
        bot_id = settings.bot_id if settings.bot_token else 0
        async with open_store(settings.redis_url, settings.data_dir, bot_id) as store:
            async for finding in _redis(store):
                yield finding
            is_stopped = not (await census.census(store)).replicas
    except problems.CannotRun as problem:
        yield Finding("Redis", State.FAILED, str(problem))
    except StoreAway as error:
        fix = "Free its memory or disk, and let its user write and run scripts."
        yield Finding("Redis", State.FAILED, f"It refuses us ({error}). {fix}")
    try:
        if url := settings.mini_app:
            async for finding in app_checks.address(url, is_stopped):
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
        yield _webhook(settings, await bot.get_webhook_info())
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


def _webhook(settings: Settings, info: WebhookInfo) -> Finding:
    def finding(state: State, text: str) -> Finding:
        return Finding("Webhook", state, text)

    try:
        wanted = settings.webhook
    except problems.CannotRun as problem:
        return finding(State.FAILED, str(problem))
    if not wanted and info.url:
        fix = "`zombie-bot run` removes it and polls. To keep it, set WEBHOOK_URL."
        return finding(State.WARNING, f"One is set at Telegram. {fix}")
    if not wanted:
        return finding(State.OK, "None is set, so the bot polls.")
    if info.url and info.url != wanted[0]:
        fix = "`zombie-bot run` sets it back. If it was not you, revoke the token in @BotFather."
        return finding(State.FAILED, f"It points elsewhere ({urlsplit(info.url).hostname}). {fix}")
    if not info.url:
        return finding(State.WARNING, "WEBHOOK_URL is not registered. `zombie-bot run` does that.")
    if is_failing(info, within=RECENT_ERROR_SECONDS):
        fix = "Check that the bot runs, that the URL leads to HOST and PORT, and its certificate."
        return finding(State.FAILED, f"Telegram cannot deliver ({info.last_error_message}). {fix}")
    return finding(State.OK, f"It is registered. Updates waiting: {info.pending_update_count}.")


async def _redis(store: Store) -> AsyncIterator[Finding]:
    if await is_half_restored(store):
        fix = "Wait for it, or run `zombie-bot restore` again."
        yield Finding("Restore", State.FAILED, f"One has not finished, so games wait. {fix}")
        return
    info, counts = await census.server_info(store), await census.census(store)
    await census.check_writable(store)
    version = info.get("valkey_version") or info.get("redis_version")
    running = f"Running games: {counts.games}. Replicas: {counts.replicas}."
    yield Finding("Redis", State.OK, f"Version {version} takes writes. {running}")
    for trouble in await census.troubles(store):
        yield Finding("Bot", State.FAILED, trouble)
    if abs(apart := await census.server_time(store) - time.time()) > CLOCKS_MAY_DIFFER:
        side = "ahead of" if apart > 0 else "behind"
        text = f"Redis's is {abs(apart):.0f} s {side} this machine's. Countdowns show Redis's time."
        yield Finding("Clock", State.WARNING, f"{text} Keep both right with NTP.")
    if info.get("maxmemory") and info.get("maxmemory_policy") != "noeviction":
        text = (
            "When full, Redis deletes keys, and games with them. Set maxmemory-policy noeviction."
        )
        yield Finding("Eviction", State.FAILED, text)
    yield Finding("Persistence", *await _persistence(store, bool(info.get("aof_enabled"))))


async def _persistence(store: Store, append_only: bool) -> tuple[State, str]:
    if not append_only:
        return State.FAILED, "A Redis crash loses games. Set appendonly yes and appendfsync always."
    try:
        fsync = await census.server_setting(store, "appendfsync")
    except StoreAway:
        return State.WARNING, "Append-only, but CONFIG is closed. Check that appendfsync is always."
    if fsync != "always":
        return State.WARNING, "A power cut can lose the last moves. Set appendfsync always."
    return State.OK, "Every change is on disk before it is confirmed."
