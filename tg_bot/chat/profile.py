"""Tells Telegram the bot's command menus and descriptions in every language, and its settings."""

import asyncio
import logging
from collections.abc import Callable
from hashlib import sha1

from telegram import Bot, BotCommandScopeAllGroupChats, BotCommandScopeAllPrivateChats
from telegram.error import BadRequest, TelegramError

from tg_bot import locales, problems
from tg_bot.bot_api.client import seconds_to_wait
from tg_bot.limits import Limits
from tg_bot.screens import greetings
from tg_bot.store import Store, StoreAway, outbox

RETRY_SECONDS = 5

Menu = Callable[[bool, locales.Language], dict[str, str]]  # the commands of a group, or of a person

log = logging.getLogger(__name__)


async def publish_profile(bot: Bot, store: Store, menu: Menu) -> None:
    # Telegram's menus go by a two-letter code, and English also serves every other language.
    profiles = {code: _texts(code, menu) for code in locales.codes() if len(code) == 2}
    waiting = [("", profiles[locales.ENGLISH]), *profiles.items()]
    digest = sha1(repr(waiting).encode()).hexdigest()
    while True:
        try:
            if await outbox.sent_profile(store) != digest:
                while waiting:
                    await _publish(bot, waiting[0][0] or None, *waiting[0][1])
                    del waiting[0]
                await outbox.note_sent_profile(store, digest)
            return
        except BadRequest as error:
            log.error("Telegram refuses a menu", extra={"language": waiting[0][0], "cause": error})
            del waiting[0]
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


def _texts(code: str, menu: Menu) -> tuple[dict[str, str], dict[str, str], str, str]:
    t = locales.language(code)
    return (
        menu(True, t),
        menu(False, t),
        greetings.description(t),
        greetings.short_description(t),
    )


async def _publish(
    bot: Bot,
    code: str | None,
    group: dict[str, str],
    private: dict[str, str],
    long: str,
    short: str,
) -> None:
    await bot.set_my_commands(list(group.items()), BotCommandScopeAllGroupChats(), code)
    await bot.set_my_commands(list(private.items()), BotCommandScopeAllPrivateChats(), code)
    await bot.set_my_description(long, code)
    await bot.set_my_short_description(short, code)
