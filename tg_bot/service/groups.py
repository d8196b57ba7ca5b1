"""What happens to groups: the bot comes and goes, members leave, the group is upgraded."""

from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from dataclasses import replace

from core.lobby import GroupSettings, Lobby, Membership, Presence, Refused, Why, seating, sides
from core.lobby.changes import LeftTheGroup
from tg_bot.service.context import Context
from tg_bot.service.events import GroupMigrated, MemberLeft
from tg_bot.service.steps import in_each_lobby
from tg_bot.store import large_groups, scans
from tg_bot.store.records import GROUP, LOBBY, Group

_Change = Callable[[Context, Lobby], Awaitable[None]]


async def bot_silenced(context: Context, chat: int, topic: int | None = None) -> None:
    await in_each(context, chat, topic, cut_off)


async def cut_off(context: Context, lobby: Lobby) -> None:
    if lobby.is_in_use and not lobby.cut_off:
        await context.save(replace(lobby, cut_off=True))


async def move_cut_off_lobby(
    context: Context, group: Group, topic: int | None, person: int
) -> Lobby | None:
    """Bring a person's game to this topic, if its own has been closed or deleted."""
    for lobby in await context.catch_up_all(await _shared_with(context, group.id, person)):
        own = await context.catch_up(sides.whereabouts(lobby, person))
        if own and own.cut_off and own.member(person):
            await move_lobby(context, group, await context.stored(lobby.id) or lobby, topic)
            return await context.stored(own.id)
    return None


async def move_lobby(context: Context, group: Group, lobby: Lobby, topic: int | None) -> Lobby:
    assert lobby.place
    await large_groups.assign(context.work, group, topic, lobby.id)
    place = replace(lobby.place, topic=topic)
    moved = await context.save(replace(lobby, place=place, cut_off=False))
    async for side in context.one_by_one(sides.side_ids(moved)):
        await context.save(replace(side, cut_off=False))
    return moved


async def show_in_thread(
    context: Context, lobby: Lobby, thread: int | None, try_again: bool
) -> Lobby:
    """Among a channel's comments, or with None outside them. One that is cut off can try again."""
    cut_off = lobby.cut_off and not try_again
    if not lobby.place or (thread, cut_off) == (lobby.place.thread, lobby.cut_off):
        return lobby
    current, place = await context.catch_up(lobby.id) or lobby, replace(lobby.place, thread=thread)
    return await context.save(replace(current, place=place, cut_off=cut_off))


async def group_of_a_member(context: Context, lobby: Lobby | None, person: int) -> Group:
    """That lobby's. Anyone may hold a link to it, so a stranger is refused."""
    if not (lobby and lobby.place):
        raise Refused(Why.UNKNOWN_BUTTON)
    chat, members = lobby.place.chat, (Membership.MEMBER, Membership.ADMIN)
    if not (lobby.takes_part(person) or await context.setup.membership(chat, person) in members):
        raise Refused(Why.NOT_A_MEMBER)
    return await large_groups.load(context.work, chat) or Group(chat)


async def lobbies_in_use(context: Context, chat: int) -> list[Lobby]:
    """Caught up, in all its topics, and with the games beside them."""
    lobbies = await context.catch_up_all(await _lobby_ids(context, chat, None))
    lobbies += await context.catch_up_all([id for one in lobbies for id in sides.side_ids(one)])
    return [lobby for lobby in lobbies if lobby.is_in_use]


async def set_group_settings(context: Context, chat: int, group_settings: GroupSettings) -> None:
    async def pass_on(step: Context, lobby: Lobby) -> None:
        if lobby.group_settings != group_settings:
            await step.save(replace(lobby, group_settings=group_settings))

    if group := await large_groups.load(context.work, chat):
        context.work.put(GROUP, chat, replace(group, group_settings=group_settings))
        await in_each(context, chat, None, pass_on)


async def member_left(context: Context, chat: int, person: int) -> None:
    async def drop(step: Context, lobby: Lobby) -> None:
        if (without := seating.drop(lobby, person, Presence.LEFT, step.now)) != lobby:
            player = lobby.member(person)
            await step.save(without, [LeftTheGroup(player)] if player else [])

    theirs = await _shared_with(context, chat, person)
    await context.tell(MemberLeft(chat, person, has_a_seat=bool(theirs)))
    await in_each_lobby(context, theirs, _and_its_sides(drop))


async def rename(context: Context, chat: int, title: str, topic: int | None = None) -> None:
    """In one topic's lobby, or in all. An old one that is passed over learns it when next used."""

    async def retitle(step: Context, lobby: Lobby) -> None:
        if lobby.place and lobby.place.title != title:
            await step.save(replace(lobby, place=replace(lobby.place, title=title)))

    if topic is not None:  # as with every command and tap, which must stay a read
        seen = await context.work.get_all(LOBBY, await _lobby_ids(context, chat, topic))
        if all(lobby.place and lobby.place.title == title for lobby in seen):
            return
    await in_each(context, chat, topic, retitle)


async def migrate(context: Context, old_chat: int, new_chat: int) -> None:
    """We hear of it up to three times, in any order, and perhaps after the new chat's first use."""
    work = context.work
    old = await large_groups.load(work, old_chat)
    if not old or old.moved_to:
        return
    # Only a supergroup has topics, so these are one at most, and the new chat has little as yet.
    lobbies = await context.catch_up_all(list(old.lobbies.values()))
    merged = await large_groups.load(work, new_chat) or Group(new_chat)
    new = await large_groups.whole(work, merged)
    rated = await large_groups.standings_of(work, old, new.standings)
    moved = replace(
        old,
        id=new_chat,
        lobbies=new.lobbies | old.lobbies,
        standings=new.standings | rated | old.standings,
        subscribers=tuple(dict.fromkeys(old.subscribers + new.subscribers)),
    )
    work.put(GROUP, old_chat, Group(old_chat, moved_to=new_chat))
    large_groups.save(work, moved)
    for person in (*moved.standings, *moved.subscribers):
        work.link(person, GROUP, moved.overflow or new_chat)
    await context.tell(GroupMigrated(old_chat, new_chat, merged))
    for lobby in lobbies:
        if lobby.place:
            place = replace(lobby.place, chat=new_chat, former_chat=old_chat)
            await context.save(replace(lobby, place=place))


async def _lobby_ids(context: Context, chat: int, topic: int | None) -> list[str]:
    if not (group := await large_groups.load(context.work, chat)):
        return []
    if topic is None:
        return await large_groups.lobbies_awake(context.work, group)
    id = await large_groups.lobby_in(context.work, group, topic)
    return [id] if id else []


async def _shared_with(context: Context, chat: int, person: int) -> list[str]:
    """The group's lobbies in which a person may have a place."""
    theirs = set(await scans.lobbies_around(context.work.store, person))
    return [id for id in await _lobby_ids(context, chat, None) if id in theirs] if theirs else []


def _and_its_sides(change: _Change) -> _Change:
    async def change_all(step: Context, lobby: Lobby) -> None:
        async for one in step.one_by_one([*sides.side_ids(lobby), lobby.id]):
            await change(step, one)

    return change_all


async def in_each(context: Context, chat: int, topic: int | None, change: _Change) -> None:
    """What many lobbies have to tell at once lets other groups' messages go first."""
    ids = await _lobby_ids(context, chat, topic)

    async def change_one(step: Context, lobby: Lobby) -> None:
        with (
            step.work.in_bulk()
            if len(ids) > context.setup.limits.lobbies_a_commit
            else nullcontext()
        ):
            await change(step, lobby)

    await in_each_lobby(context, ids, _and_its_sides(change_one))
