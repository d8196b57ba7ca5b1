"""Asking Telegram who someone is in a group."""

from telegram import Bot, ChatMember, ChatMemberRestricted
from telegram.error import TelegramError

from tg_bot.service.context import Membership

LOOKUP_SECONDS = 3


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
