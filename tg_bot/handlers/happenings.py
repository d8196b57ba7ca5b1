"""What nobody asked for: Telegram's service messages, and what our own sends found out."""

from dataclasses import replace

from telegram import Chat, ChatMember, ChatMemberRestricted, ChatMemberUpdated, Message

from core.lobby import Presence
from core.lobby.presence import set_presence
from tg_bot.announce.destinations import turn_post
from tg_bot.handlers.incoming import title_of, topic_of
from tg_bot.handlers.members import is_present
from tg_bot.service import groups, people
from tg_bot.service.context import Context
from tg_bot.store.posts import Act, Report, Trouble
from tg_bot.store.records import PERSON


async def on_bot_status(context: Context, change: ChatMemberUpdated) -> None:
    chat, old, new = change.chat, change.old_chat_member, change.new_chat_member
    if chat.type == Chat.PRIVATE:
        if not is_present(new):
            await people.lose(context, chat.id)
        elif await context.work.get(PERSON, chat.id):
            await people.meet(context, change.from_user, in_private=True)
    elif chat.type == Chat.CHANNEL:
        return
    elif not _may_post(new):
        await groups.bot_silenced(context, chat.id)
    elif not is_present(old):
        adder = await people.meet(context, change.from_user, in_private=False)
        await groups.bot_added(context, chat.id, adder.language)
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


async def on_report(context: Context, report: Report) -> None:
    post = report.post
    lobby = await context.load(post.lobby)
    if report.new_chat:
        await groups.migrate(context, post.chat, report.new_chat)
        if post.act is Act.NOTIFY:
            context.work.post(replace(post, chat=report.new_chat))
    elif report.trouble is Trouble.REJECTED:
        if lobby and (awaited := turn_post(lobby)) and awaited.slot == post.slot:
            await context.save(set_presence(lobby, post.chat, Presence.AWAY, context.now))
    elif post.chat < 0:
        if (
            lobby
            and lobby.place
            and (lobby.place.chat, lobby.place.topic) == (post.chat, post.topic)
        ):
            await groups.cut_off(context, lobby)
    else:
        person = await context.work.get(PERSON, post.chat)
        if not (person and person.reachable_since and person.reachable_since > report.at):
            await people.lose(context, post.chat, deleted=report.trouble is Trouble.DEACTIVATED)


def _may_post(member: ChatMember) -> bool:
    muted = isinstance(member, ChatMemberRestricted) and not member.can_send_messages
    return is_present(member) and not muted
