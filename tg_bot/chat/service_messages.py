"""What nobody asked for: Telegram's service messages."""

from typing import Any

from telegram import Chat

from core.lobby import Place
from tg_bot.bot_api.fields import Fields
from tg_bot.chat import greeting, members, showing
from tg_bot.chat.incoming import chat_of, person_in, title_of, topic_of
from tg_bot.service import groups, people
from tg_bot.service.context import Context
from tg_bot.store.pubsub import ANY_LOBBY, Left
from tg_bot.store.records import GROUP, PERSON, Person


async def on_update(context: Context, body: dict[str, Any]) -> None:
    update = Fields(body)
    for kind, handle in (
        ("my_chat_member", _on_bot_status),
        ("chat_member", _on_member_status),
        ("message", _on_service_message),
    ):
        event = update.part(kind)
        if chat_of(event) and event.part("chat").text("type") != Chat.CHANNEL:
            await handle(context, chat_of(event), event)


async def _on_bot_status(context: Context, chat: int, change: Fields) -> None:
    old, new = change.part("old_chat_member"), change.part("new_chat_member")
    if not new.text("status"):
        return
    if chat > 0:
        user = person_in(change.part("from"))
        if not members.is_present(new):
            await people.lose(context, chat)
        elif await context.work.get(PERSON, chat) and user:
            await members.meet(context, user, in_private=True)
    elif not _may_post(new):
        await groups.bot_silenced(context, chat)
    elif members.is_restricted(old):
        await showing.restore(context, chat)  # pictures too, if only they were forbidden
        await greeting.make_up_for_silence(context, chat)
    elif members.is_present(old) or Place(chat).is_supergroup:
        # A promotion frees it from what binds all members. An upgrade looks like being added.
        await greeting.make_up_for_silence(context, chat)
    else:
        await showing.restore(context, chat)
        await greeting.say_hello(context, chat, await _language_of_sender(context, change))


async def _on_member_status(context: Context, chat: int, change: Fields) -> None:
    new = change.part("new_chat_member")
    if not (new.text("status") and (person := members.id_of(new))):
        return
    context.setup.roster.note(chat, person, members.is_admin(new))
    if not members.is_present(new):
        await _on_leaving(context, chat, person)


async def _on_service_message(context: Context, chat: int, message: Fields) -> None:
    if chat > 0:
        user = person_in(message.part("from")) if message.has("write_access_allowed") else None
        if user is not None and await context.work.get(PERSON, chat) is not None:
            await members.meet(context, user, in_private=True)
    elif new_chat := message.number("migrate_to_chat_id"):
        await groups.migrate(context, chat, new_chat)
    elif old_chat := message.number("migrate_from_chat_id"):
        await groups.migrate(context, old_chat, chat)
    elif leaver := message.part("left_chat_member").number("id"):
        await _on_leaving(context, chat, leaver)
    elif Place(chat).is_supergroup and _brings_the_bot(message, context.setup.bot):
        await greeting.say_hello(context, chat, await _language_of_sender(context, message))
    elif message.text("new_chat_title") and title_of(message):
        await groups.rename(context, chat, title_of(message))
    elif message.has("forum_topic_closed"):
        await groups.bot_silenced(context, chat, topic_of(message) or 0)
    elif message.has("forum_topic_reopened"):
        await showing.restore(context, chat, topic_of(message) or 0)


async def _on_leaving(context: Context, chat: int, person: int) -> None:
    """Word of an upgrade comes in the new chat too, and can overtake this."""
    group = await context.work.get(GROUP, chat)
    await groups.member_left(context, (group and group.moved_to) or chat, person)
    if context.setup.app:
        context.work.publish(ANY_LOBBY, Left(person))


def _may_post(member: Fields) -> bool:
    return members.is_present(member) and member.flag("can_send_messages", default=True)


def _brings_the_bot(message: Fields, bot: str) -> bool:
    return any(user.text("username") == bot for user in message.parts("new_chat_members"))


async def _language_of_sender(context: Context, event: Fields) -> str:
    user = person_in(event.part("from"))
    return (await members.meet(context, user, in_private=False) if user else Person(0)).language
