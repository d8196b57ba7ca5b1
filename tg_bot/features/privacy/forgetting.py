"""Leaving no trace of a person."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from core.lobby import Lobby, seating
from tg_bot.chat.showing import change_scene, scene_of
from tg_bot.service.context import Context
from tg_bot.service.events import Forgotten, ForgottenInGroup
from tg_bot.service.steps import in_steps
from tg_bot.store import tombstones
from tg_bot.store.page_presence import PAGE_PRESENCE
from tg_bot.store.records import (
    GROUP,
    LOBBY,
    LOG,
    LOGS_KEPT,
    PERSON,
    PREFERENCES,
    PROGRESS,
    Log,
    log_id,
)
from tg_bot.store.unit_of_work import UnitOfWork


async def forget(context: Context, person: int) -> None:
    """Whatever mentions them anew before the commit makes it begin again."""
    work = context.work
    links = await work.links(person)
    await tombstones.discard_asides(work, person, links)
    last = await in_steps(context, links, partial(_follow_links, person))
    await context.tell(Forgotten(person))
    work.delete(PROGRESS, person)
    work.delete(PERSON, person)
    work.delete(PREFERENCES, person)
    work.unlink_all(person, known=len(last))
    tombstones.mark(work, person)


async def _follow_links(person: int, context: Context, links: Sequence[str]) -> None:
    linked = [link.partition(":")[::2] for link in links]
    async for lobby in context.one_by_one([id for kind, id in linked if kind == LOBBY.name]):
        await _forget_in_lobby(context, lobby, person)
    for chat in (int(id) for kind, id in linked if kind == GROUP.name):
        await _forget_in_group(context, chat, person)
    for link in links:
        context.work.unlink(person, link)


async def _forget_in_group(context: Context, chat: int, person: int) -> None:
    group = await context.work.get(GROUP, chat)
    await context.tell(ForgottenInGroup(chat, person))
    if group and group.moved_to:
        await _forget_in_group(context, group.moved_to, person)


async def _forget_in_lobby(context: Context, lobby: Lobby, person: int) -> None:
    work = context.work
    if (presence := await work.get(PAGE_PRESENCE, lobby.id)) and presence.of(person):
        work.put(PAGE_PRESENCE, lobby.id, presence.without(person))
    # Windows first: a board that outlasted a solo game would have no log left to be drawn from.
    scene = await scene_of(context, lobby)
    windows = tuple(window for window in scene.windows if window.reader != person)
    change_scene(context, scene, replace(scene, windows=windows))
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
