"""Telegram's people: who someone is, and who they are in a group."""

from telegram import Bot, ChatMember, ChatMemberRestricted, User
from telegram.error import TelegramError

from core.lobby import Membership
from tg_bot import locales
from tg_bot.screens.names import tidy
from tg_bot.service import people
from tg_bot.service.context import Context
from tg_bot.store.records import Person

LOOKUP_SECONDS = 3


async def meet(context: Context, user: User, in_private: bool) -> Person:
    name, code = tidy(user.full_name), user.language_code and locales.closest(user.language_code)
    return await people.meet(context, user.id, name, user.username, code, in_private)


async def membership(bot: Bot, chat: int, person: int) -> Membership:
    try:
        member = await bot.get_chat_member(chat, person, read_timeout=LOOKUP_SECONDS)
    except TelegramError:
        return await _among_admins(bot, chat, person)
    if member.status in (ChatMember.OWNER, ChatMember.ADMINISTRATOR):
        return Membership.ADMIN
    return Membership.MEMBER if is_present(member) else Membership.OUTSIDER


def is_present(member: ChatMember) -> bool:
    if isinstance(member, ChatMemberRestricted):
        return member.is_member
    return member.status not in (ChatMember.LEFT, ChatMember.BANNED)


async def _among_admins(bot: Bot, chat: int, person: int) -> Membership:
    try:
        admins = await bot.get_chat_administrators(chat, read_timeout=LOOKUP_SECONDS)
    except TelegramError:
        return Membership.UNKNOWN
    return Membership.ADMIN if any(one.user.id == person for one in admins) else Membership.UNKNOWN
