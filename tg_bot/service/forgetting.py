"""Leaving no trace of a person."""

from dataclasses import replace

from core.lobby import Lobby, seating
from tg_bot.service.bells import set_bell
from tg_bot.service.context import Context
from tg_bot.store.preferences import PREFERENCES
from tg_bot.store.records import GROUP, LOG, LOGS_KEPT, PERSON, STATISTICS, log_id
from tg_bot.store.work import Work


async def forget(context: Context, person: int) -> None:
    work = context.work
    for lobby in await context.catch_up_lobbies_of(person):
        await _forget_in_lobby(context, lobby, person)
    for known in await work.linked(person, GROUP):
        standings = {other: rank for other, rank in known.standings.items() if other != person}
        work.put(GROUP, known.id, replace(known, standings=standings))
        await set_bell(work, known.id, person, wanted=False)
    await _forget_in_statistics(work, person)
    work.delete(PERSON, person)
    work.delete(PREFERENCES, person)
    work.unlink_all(person)


async def _forget_in_lobby(context: Context, lobby: Lobby, person: int) -> None:
    work = context.work
    # Windows first: a board that outlasted a solo game would have no log left to be drawn from.
    scene = await context.scene(lobby)
    windows = tuple(window for window in scene.windows if window.reader != person)
    context.change_scene(scene, replace(scene, windows=windows))
    if (without := seating.forget(lobby, person, context.now)) != lobby:
        lobby = await context.save(without)
    games = range(lobby.games, max(0, lobby.games - LOGS_KEPT), -1)
    for log in await work.get_all(LOG, (log_id(lobby.id, game) for game in games)):
        name = log_id(lobby.id, log.lobby.games)
        if lobby.solo:
            work.delete(LOG, name)
        else:
            seat = log.lobby.running.seat_of(person)
            ratings = tuple(change for change in log.ratings if change.seat != seat)
            work.put(
                LOG, name, replace(log, lobby=seating.erase(log.lobby, person), ratings=ratings)
            )
    if lobby.solo:
        work.delete_lobby(lobby.id)


async def _forget_in_statistics(work: Work, person: int) -> None:
    if mine := await work.get(STATISTICS, person):
        await work.fetch(*map(STATISTICS.key, mine.zombies_from))
        for other in mine.zombies_from:
            if theirs := await work.get(STATISTICS, other):
                work.put(STATISTICS, other, theirs.without(person))
    work.delete(STATISTICS, person)
