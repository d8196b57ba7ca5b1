"""What happens to groups: the bot comes and goes, members leave, the group is upgraded."""

from dataclasses import replace

from core.lobby import Lobby, Presence, seating
from core.lobby.changes import LeftTheGroup
from tg_bot.announce.recalls import afresh_in_the_group
from tg_bot.service import topics
from tg_bot.service.bells import set_bell
from tg_bot.service.context import Context
from tg_bot.store.records import GROUP, Group


async def restore(context: Context, chat: int, topic: int | None = None) -> bool:
    """Show again what could not be shown, in one topic or all. False if there was nothing."""
    lobbies = await lobbies_in_use(context, chat, topic)
    for lobby in lobbies:
        saved = await context.save(replace(lobby, cut_off=False))
        context.post(afresh_in_the_group(saved, context.setup.bot))
    return bool(lobbies)


async def bot_silenced(context: Context, chat: int, topic: int | None = None) -> None:
    for lobby in await _caught_up(context, chat, topic):
        await cut_off(context, lobby)


async def cut_off(context: Context, lobby: Lobby) -> None:
    if lobby.is_in_use and not lobby.cut_off:
        await context.save(replace(lobby, cut_off=True))


async def move_cut_off_lobby(
    context: Context, group: Group, topic: int | None, person: int
) -> Lobby | None:
    """Bring a person's game to this topic, if its own has been closed or deleted."""
    for lobby in await _caught_up(context, group.id):
        if lobby.place and lobby.cut_off and lobby.player(person):
            return await move_lobby(context, group, lobby, topic)
    return None


async def move_lobby(context: Context, group: Group, lobby: Lobby, topic: int | None) -> Lobby:
    assert lobby.place
    await topics.assign(context.work, group, topic, lobby.id)
    place = replace(lobby.place, topic=topic)
    return await context.save(replace(lobby, place=place, cut_off=False))


async def lobbies_in_use(context: Context, chat: int, topic: int | None = None) -> list[Lobby]:
    """Caught up, in one topic or all."""
    return [lobby for lobby in await _caught_up(context, chat, topic) if lobby.is_in_use]


async def member_left(context: Context, chat: int, person: int) -> None:
    await set_bell(context.work, chat, person, wanted=False)
    for lobby in await _caught_up(context, chat):
        if (without := seating.drop(lobby, person, Presence.LEFT, context.now)) != lobby:
            player = lobby.member(person)
            await context.save(without, [LeftTheGroup(player)] if player else [])


async def rename(context: Context, chat: int, title: str, topic: int | None = None) -> None:
    """In one topic's lobby, or in all."""
    for id in await _lobby_ids(context, chat, topic):
        seen = await context.load(id)
        if seen and seen.place and seen.place.title != title:
            current = await context.catch_up(id) or seen
            await context.save(replace(current, place=replace(seen.place, title=title)))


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
    lobbies = await _caught_up(context, old_chat)
    work.put(GROUP, old_chat, Group(old_chat, moved_to=new_chat))
    work.put(GROUP, new_chat, moved)
    for person in (*moved.standings, *moved.bells):
        work.link(person, GROUP, new_chat)
    for lobby in lobbies:
        if lobby.place:
            place = replace(lobby.place, chat=new_chat, former_chat=old_chat)
            await context.save(replace(lobby, place=place))


async def _lobby_ids(context: Context, chat: int, topic: int | None) -> list[str]:
    group = await context.work.get(GROUP, chat)
    return [id for number, id in group.lobbies.items() if topic in (None, number)] if group else []


async def _caught_up(context: Context, chat: int, topic: int | None = None) -> list[Lobby]:
    return await context.catch_up_all(await _lobby_ids(context, chat, topic))
