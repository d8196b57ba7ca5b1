"""What nobody asked for: Telegram's service messages."""

from typing import Any

from telegram import Chat, ChatMember, ChatMemberRestricted, ChatMemberUpdated, Message, Update

from tg_bot.handlers.incoming import title_of, topic_of
from tg_bot.handlers.members import is_present, meet
from tg_bot.service import greeting, groups, people
from tg_bot.service.context import Context
from tg_bot.store.records import PERSON


async def on_update(context: Context, body: dict[str, Any]) -> None:
    update = Update.de_json(body)
    if update.my_chat_member:
        await on_bot_status(context, update.my_chat_member)
    elif update.message:
        await on_service_message(context, update.message)


async def on_bot_status(context: Context, change: ChatMemberUpdated) -> None:
    chat, old, new = change.chat, change.old_chat_member, change.new_chat_member
    if chat.type == Chat.PRIVATE:
        if not is_present(new):
            await people.lose(context, chat.id)
        elif await context.work.get(PERSON, chat.id):
            await meet(context, change.from_user, in_private=True)
    elif chat.type == Chat.CHANNEL:
        return
    elif not _may_post(new):
        await groups.bot_silenced(context, chat.id)
    elif not is_present(old):
        adder = await meet(context, change.from_user, in_private=False)
        await greeting.bot_added(context, chat.id, adder.language)
    elif isinstance(old, ChatMemberRestricted):
        await groups.restore(context, chat.id)


async def on_service_message(context: Context, message: Message) -> None:
    chat = message.chat.id
    if message.migrate_to_chat_id:
        await groups.migrate(context, chat, message.migrate_to_chat_id)
    elif message.migrate_from_chat_id:
        await groups.migrate(context, message.migrate_from_chat_id, chat)
    elif message.left_chat_member:
        await groups.member_left(context, chat, message.left_chat_member.id)
    elif message.new_chat_title:
        await groups.rename(context, chat, title_of(message.chat))
    elif message.forum_topic_closed is not None:
        await groups.bot_silenced(context, chat, topic_of(message) or 0)
    elif message.forum_topic_reopened is not None:
        await groups.restore(context, chat, topic_of(message) or 0)


def _may_post(member: ChatMember) -> bool:
    muted = isinstance(member, ChatMemberRestricted) and not member.can_send_messages
    return is_present(member) and not muted
