"""What happens to groups: the bot comes and goes, members leave, the group is upgraded."""

from dataclasses import replace

from core.lobby import Lobby, Presence, seating, without_secrets
from tg_bot.announce.destinations import group as group_address
from tg_bot.announce.destinations import main_post, private
from tg_bot.locales import language
from tg_bot.screens import greetings, notices
from tg_bot.service.bells import set_bell
from tg_bot.service.context import Context
from tg_bot.store.posts import Act, Post
from tg_bot.store.records import GROUP, Group

JUST_NOW_SECONDS = 20


async def greet(
    context: Context, group: Group, topic: int | None = None, unless_just_done: bool = False
) -> None:
    now = context.now.wall
    if not (unless_just_done and now - group.greeted_at < JUST_NOW_SECONDS):
        context.work.put(GROUP, group.id, replace(group, greeted_at=now))
        greeting = greetings.group_greeting(language(group.language))
        context.work.post(Post(group.id, "greeting", Act.NOTIFY, greeting, topic))


async def bot_added(context: Context, chat: int, language_code: str) -> None:
    group = await context.work.get(GROUP, chat) or Group(chat, language_code)
    if not await restore(context, chat):
        await greet(context, group, unless_just_done=not group.lobbies)


async def restore(context: Context, chat: int, topic: int | None = None) -> bool:
    """Show again what could not be shown, in one topic or all. False if there was nothing."""
    lobbies = [lobby for lobby in await _lobbies(context, chat, topic) if _is_in_use(lobby)]
    for lobby in lobbies:
        await context.save(replace(lobby, cut_off=False))
        if to := group_address(lobby):
            post = main_post(lobby, to, context.setup.bot)
            # Removing it first also forgets that photos were refused.
            context.work.post(Post(chat, post.slot, Act.REMOVE))
            context.work.post(post)
    return bool(lobbies)


async def bot_silenced(context: Context, chat: int, topic: int | None = None) -> None:
    for lobby in await _lobbies(context, chat, topic):
        await cut_off(context, lobby)


async def cut_off(context: Context, lobby: Lobby) -> None:
    """Tell the players, once, why the group has gone quiet."""
    if lobby.cut_off or not _is_in_use(lobby):
        return
    await context.save(replace(lobby, cut_off=True))
    for to in map(private, lobby.people):
        notice = notices.cut_off(without_secrets(lobby), bool(lobby.match), to.t)
        context.work.post(to.notify(lobby, "cut_off", notice))


async def member_left(context: Context, chat: int, person: int) -> None:
    await set_bell(context.work, chat, person, wanted=False)
    for lobby in await _lobbies(context, chat):
        if (without := seating.drop(lobby, person, Presence.LEFT, context.now)) != lobby:
            await context.save(without)


async def rename(context: Context, chat: int, title: str) -> None:
    for lobby in await _lobbies(context, chat):
        if lobby.place:
            await context.save(replace(lobby, place=replace(lobby.place, title=title)))


async def migrate(context: Context, old_chat: int, new_chat: int) -> None:
    """We hear of it up to three times, in any order, and perhaps after the new chat's first use."""
    work = context.work
    old = await work.get(GROUP, old_chat)
    if not old or old.moved_to:
        return
    new = await work.get(GROUP, new_chat) or Group(new_chat)
    moved = replace(
        old,
        id=new_chat,
        lobbies=new.lobbies | old.lobbies,
        standings=new.standings | old.standings,
        bells=tuple(dict.fromkeys(old.bells + new.bells)),
    )
    lobbies = await _lobbies(context, old_chat)
    work.put(GROUP, old_chat, Group(old_chat, moved_to=new_chat))
    work.put(GROUP, new_chat, moved)
    for person in (*moved.standings, *moved.bells):
        work.link(person, GROUP, new_chat)
    for lobby in lobbies:
        if lobby.place:
            place = replace(lobby.place, chat=new_chat, former_chat=old_chat)
            await context.save(replace(lobby, place=place))


async def _lobbies(context: Context, chat: int, topic: int | None = None) -> list[Lobby]:
    group = await context.work.get(GROUP, chat)
    ids = [id for number, id in group.lobbies.items() if topic in (None, number)] if group else []
    return [lobby for id in ids if (lobby := await context.load(id))]


def _is_in_use(lobby: Lobby) -> bool:
    return lobby.is_open or lobby.match is not None
