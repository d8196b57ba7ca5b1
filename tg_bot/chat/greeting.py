"""Saying hello to a group."""

from dataclasses import replace

from tg_bot.chat.announce import notices
from tg_bot.chat.showing import restore
from tg_bot.service.context import Context
from tg_bot.service.groups import lobbies_in_use
from tg_bot.store.records import GROUP, Group

JUST_NOW_SECONDS = 20
OWED = -1  # in place of the time of the last greeting


async def greet(
    context: Context, group: Group, topic: int | None = None, unless_just_done: bool = False
) -> None:
    now = context.now.wall
    if not (unless_just_done and now - group.greeted_at < JUST_NOW_SECONDS):
        context.work.put(GROUP, group.id, replace(group, greeted_at=now))
        context.work.enqueue(notices.greeting(group.id, topic, group.language))


async def say_hello(context: Context, chat: int, language_code: str) -> None:
    """Unless a lobby or a game is there to speak for the bot."""
    group = await context.work.get(GROUP, chat) or Group(chat, language_code)
    if not await lobbies_in_use(context, chat):
        await greet(context, group, unless_just_done=not group.lobbies)


async def went_unheard(context: Context, chat: int) -> None:
    """The greeting was refused, so it is still owed."""
    if group := await context.work.get(GROUP, chat):
        context.work.put(GROUP, chat, replace(group, greeted_at=OWED))


async def make_up_for_silence(context: Context, chat: int) -> None:
    """The bot may be able to post again: show what was refused, and nothing else."""
    group, in_use = await context.work.get(GROUP, chat), await lobbies_in_use(context, chat)
    for lobby in in_use:
        if lobby.place and lobby.cut_off:
            await restore(context, chat, lobby.place.topic or 0)
    if group and group.greeted_at == OWED and not (in_use or group.lobbies):
        await greet(context, group)
