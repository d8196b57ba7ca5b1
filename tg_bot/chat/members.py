"""Telegram's people: who someone is, and who they are in a group."""

from collections.abc import Awaitable, Callable
from functools import partial

from telegram import Bot, ChatMember, User
from telegram.error import ChatMigrated, TelegramError

from core.lobby import Membership
from tg_bot import locales
from tg_bot.bot_api.client import result_of
from tg_bot.bot_api.fields import Fields, each
from tg_bot.limits import LIMITS, Limits
from tg_bot.screens.names import tidy
from tg_bot.service import people
from tg_bot.service.context import Context
from tg_bot.store.records import PERSON, Person


async def meet(context: Context, user: User, in_private: bool) -> Person:
    if user.first_name:
        name = tidy(user.full_name)
    else:
        name = (await context.work.get(PERSON, user.id) or Person(user.id)).name
    code = user.language_code and locales.closest(user.language_code)
    return await people.meet(context, user.id, name, user.username, code, in_private)


async def membership(bot: Bot, chat: int, person: int, limits: Limits = LIMITS) -> Membership:
    """One look-up, or two if that fails. For a crowd, ask the `Roster`."""
    if (member := await look_up(bot, chat, person, limits)) is None:
        is_listed = person in (await admins_of(bot, chat, limits) or ())
        return Membership.ADMIN if is_listed else Membership.UNKNOWN
    if is_admin(member):
        return Membership.ADMIN
    return Membership.MEMBER if is_present(member) else Membership.OUTSIDER


async def look_up(bot: Bot, chat: int, person: int, limits: Limits) -> Fields | None:
    """Their `ChatMember`, or None if Telegram will not say."""
    ask = partial(bot.get_chat_member, user_id=person, read_timeout=limits.lookup_seconds)
    return Fields(await _ask(ask, chat)) or None


async def admins_of(bot: Bot, chat: int, limits: Limits) -> frozenset[int] | None:
    """None if Telegram will not say. It keeps anonymous admins from a bot that is not one."""
    ask = partial(bot.get_chat_administrators, read_timeout=limits.lookup_seconds)
    admins = await _ask(ask, chat)
    return None if admins is None else frozenset(map(id_of, each(admins)))


def id_of(member: Fields) -> int:
    return member.part("user").number("id")


def is_admin(member: Fields) -> bool:
    return member.text("status") in (ChatMember.OWNER, ChatMember.ADMINISTRATOR)


def is_banned(member: Fields) -> bool:
    return member.text("status") == ChatMember.BANNED


def is_restricted(member: Fields) -> bool:
    return member.text("status") == ChatMember.RESTRICTED


def is_present(member: Fields) -> bool:
    """Unless it plainly says otherwise."""
    if is_restricted(member):
        return member.flag("is_member", default=True)
    return member.text("status") not in (ChatMember.LEFT, ChatMember.BANNED)


async def _ask(about: Callable[[int], Awaitable[object]], chat: int) -> object:
    try:
        try:
            return await result_of(about(chat))
        except ChatMigrated as moved:
            return await result_of(about(moved.new_chat_id))
    except TelegramError:
        return None
