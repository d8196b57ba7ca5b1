"""Saying hello to a group."""

from dataclasses import replace

from tg_bot.announce import notices
from tg_bot.service.context import Context
from tg_bot.service.groups import restore
from tg_bot.store.records import GROUP, Group

JUST_NOW_SECONDS = 20


async def greet(
    context: Context, group: Group, topic: int | None = None, unless_just_done: bool = False
) -> None:
    now = context.now.wall
    if not (unless_just_done and now - group.greeted_at < JUST_NOW_SECONDS):
        context.work.put(GROUP, group.id, replace(group, greeted_at=now))
        context.work.post(notices.greeting(group.id, topic, group.language))


async def bot_added(context: Context, chat: int, language_code: str) -> None:
    group = await context.work.get(GROUP, chat) or Group(chat, language_code)
    if not await restore(context, chat):
        await greet(context, group, unless_just_done=not group.lobbies)
