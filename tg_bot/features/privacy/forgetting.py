"""Leaving no trace of a person."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from core.challenges.progress import day_of
from core.lobby import Lobby, seating
from tg_bot.chat.announce.notices import bell_is_off
from tg_bot.features.daily import tries
from tg_bot.features.daily.storage import unlist
from tg_bot.service.context import Context
from tg_bot.service.steps import in_steps
from tg_bot.store import large_groups, tombstones
from tg_bot.store.page_presence import PAGE_PRESENCE
from tg_bot.store.preferences import PREFERENCES
from tg_bot.store.records import GROUP, LOBBY, LOG, LOGS_KEPT, PERSON, STATISTICS, Log, log_id
from tg_bot.store.unit_of_work import UnitOfWork


async def forget(context: Context, person: int) -> None:
    """Whatever mentions them anew before the commit makes it begin again."""
    work = context.work
    links = await work.links(person)
    await tombstones.discard_asides(work, person, links)
    if mine := await work.get(STATISTICS, person):
        await in_steps(context, list(mine.zombies_from), partial(_forget_as_a_rival, person))
    last = await in_steps(context, links, partial(_follow_links, person))
    await tries.forget(context, person)
    work.delete(STATISTICS, person)
    work.delete(PERSON, person)
    work.delete(PREFERENCES, person)
    work.unlink_all(person, known=len(last))
    tombstones.mark(work, person)


async def is_overtaken(work: UnitOfWork, person: int, is_private_message: bool) -> bool:
    """Whether they have been forgotten, and sent this update before they could know.

    A private message is in order with 🗑, so once that has been handled it means a fresh start.
    """
    if await tombstones.was_waiting(work, person):
        return True
    return not is_private_message and await tombstones.is_under_way(work, person)


async def _follow_links(person: int, context: Context, links: Sequence[str]) -> None:
    linked = [link.partition(":")[::2] for link in links]
    async for lobby in context.one_by_one([id for kind, id in linked if kind == LOBBY.name]):
        await _forget_in_lobby(context, lobby, person)
    for chat in (int(id) for kind, id in linked if kind == GROUP.name):
        await _forget_in_group(context.work, chat, person)
    for link in links:
        context.work.unlink(person, link)


async def _forget_in_group(work: UnitOfWork, chat: int, person: int) -> None:
    # Even if it has rung: that message may still wait, and would come after the farewell.
    work.enqueue(bell_is_off(chat, person))
    large_groups.erase(work, chat, person)
    unlist(work, day_of(work.now.wall), chat, person)
    if group := await large_groups.load(work, chat):
        standings = {other: rank for other, rank in group.standings.items() if other != person}
        bells = tuple(other for other in group.bells if other != person)
        large_groups.save(work, replace(group, standings=standings, bells=bells))
        if group.moved_to:
            await _forget_in_group(work, group.moved_to, person)


async def _forget_in_lobby(context: Context, lobby: Lobby, person: int) -> None:
    work = context.work
    if (presence := await work.get(PAGE_PRESENCE, lobby.id)) and presence.of(person):
        work.put(PAGE_PRESENCE, lobby.id, presence.without(person))
    # Windows first: a board that outlasted a solo game would have no log left to be drawn from.
    scene = await context.scene(lobby)
    windows = tuple(window for window in scene.windows if window.reader != person)
    context.change_scene(scene, replace(scene, windows=windows))
    if (without := seating.forget(lobby, person, context.now)) != lobby:
        lobby = await context.save(without)
    # One more than are kept: a running game has a number, and no log yet.
    games = range(lobby.games, max(0, lobby.games - LOGS_KEPT - 1), -1)
    logs = await work.get_all(LOG, (log_id(lobby.id, game) for game in games))
    is_theirs_alone = lobby.solo or await _has_had_nobody_else(work, lobby, logs, person)
    for log in logs:
        name = log_id(lobby.id, log.lobby.games)
        if is_theirs_alone:
            work.delete(LOG, name)
        else:
            seat = log.lobby.running.seat_of(person)
            ratings = tuple(change for change in log.ratings if change.seat != seat)
            work.put(
                LOG, name, replace(log, lobby=seating.erase(log.lobby, person), ratings=ratings)
            )
    if is_theirs_alone:
        work.delete_lobby(lobby.id)


async def _has_had_nobody_else(
    work: UnitOfWork, lobby: Lobby, logs: Sequence[Log], person: int
) -> bool:
    """Of an invitation lobby that they have just been taken out of."""
    if lobby.place or lobby.parent or lobby.deals or not lobby.is_vacant:
        return False
    known = await work.get(PERSON, person)
    if not (logs or (known and lobby.id in (known.friends_lobby, *known.earlier_lobbies))):
        return False  # a friend made it, and may have sent its link to others
    players = (seat.player.id for log in logs for seat in log.lobby.running.seats)
    return not any(id > 0 and id != person for id in (*players, *lobby.wins))


async def _forget_as_a_rival(person: int, context: Context, rivals: Sequence[int]) -> None:
    work = context.work
    await work.fetch(*map(STATISTICS.key, rivals))
    for rival in rivals:
        if theirs := await work.get(STATISTICS, rival):
            work.put(STATISTICS, rival, theirs.without(person))
