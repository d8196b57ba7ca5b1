"""Tells Telegram the bot's command menus and descriptions in every language, and its settings."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from hashlib import sha1
from typing import Any

from telegram import Bot, BotCommandScopeAllGroupChats, BotCommandScopeAllPrivateChats
from telegram.error import BadRequest, TelegramError

from tg_bot import locales, problems
from tg_bot.bot_api.client import seconds_to_wait
from tg_bot.limits import Limits
from tg_bot.screens import greetings
from tg_bot.store import Store, StoreAway

RETRY_SECONDS = 5
SENT_AGAIN_AFTER = 7 * 24 * 3600

Menu = Callable[[bool, locales.Language], dict[str, str]]  # the commands of a group, or of a person

log = logging.getLogger(__name__)


async def publish_profile(bot: Bot, store: Store, menu: Menu) -> None:
    """Redis keeps a digest of what Telegram has, so that a restart sends nothing."""
    # Telegram's menus go by a two-letter code, and English also serves every other language.
    codes = (None, *(code for code in locales.codes() if len(code) == 2))
    waiting = [call for code in codes for call in _calls(bot, code, menu)]
    digest = sha1(repr([call.args for call in waiting]).encode()).hexdigest()
    while True:
        try:
            if await store.call("GET", "profile") != digest:
                while waiting:
                    await waiting[0]()
                    del waiting[0]
                await store.call("SET", "profile", digest, "EX", SENT_AGAIN_AFTER)
            return
        except BadRequest as error:
            language = waiting.pop(0).args[-1]
            log.error("Telegram refuses a menu", extra={"language": language, "cause": error})
        except (TelegramError, StoreAway) as error:
            await asyncio.sleep(seconds_to_wait(error) or RETRY_SECONDS)


async def turn_inline_mode_on(bot: Bot, limits: Limits) -> bool:
    """Whether that worked. It is tried once, since the bot runs well enough without."""
    settings = {"supports_inline_queries": True}
    try:  # the library has no such method yet
        await bot.do_api_request("setMySettings", settings, read_timeout=limits.lookup_seconds)
    except TelegramError as error:
        log.info(problems.INLINE_MODE_IS_OFF, extra={"cause": error.message})
        return False
    return True


def _calls(bot: Bot, code: str | None, menu: Menu) -> list[partial[Any]]:
    t = locales.language(code)
    group, private = BotCommandScopeAllGroupChats(), BotCommandScopeAllPrivateChats()
    return [
        partial(bot.set_my_commands, [*menu(True, t).items()], group, code),
        partial(bot.set_my_commands, [*menu(False, t).items()], private, code),
        partial(bot.set_my_description, greetings.description(t), code),
        partial(bot.set_my_short_description, greetings.short_description(t), code),
    ]
