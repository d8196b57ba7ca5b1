"""/forgetme."""

from dataclasses import replace

from core.lobby import Lobby, Refused, Why, seating
from tg_bot.handlers.visit import Visit
from tg_bot.screens import greetings
from tg_bot.store.posts import Act, Post
from tg_bot.store.records import GROUP, LOG, LOGS_KEPT, PERSON, STATISTICS, log_id

_QUESTION = "forget"


async def ask_to_forget(visit: Visit) -> None:
    question = greetings.ask_to_forget(visit.t)
    visit.work.post(Post(visit.person.id, _QUESTION, Act.SHOW, question, repost=True))


async def keep_me(visit: Visit) -> None:
    visit.work.post(Post(visit.person.id, _QUESTION, Act.REMOVE))


async def forget(visit: Visit) -> None:
    if not visit.incoming.message:  # the question has been withdrawn or answered
        raise Refused(Why.OUT_OF_DATE)
    id, work = visit.person.id, visit.work
    for lobby in await visit.lobbies_of(id):
        await _forget_in_lobby(visit, lobby)
    for group in await work.linked(id, GROUP):
        standings = {other: standing for other, standing in group.standings.items() if other != id}
        bells = tuple(other for other in group.bells if other != id)
        work.put(GROUP, group.id, replace(group, standings=standings, bells=bells))
    if mine := await work.get(STATISTICS, id):
        await work.fetch(*map(STATISTICS.key, mine.zombies_from))
        for other in mine.zombies_from:
            if theirs := await work.get(STATISTICS, other):
                work.put(STATISTICS, other, theirs.without(id))
    work.delete(STATISTICS, id)
    work.delete(PERSON, id)
    work.unlink_all(id)
    work.post(Post(id, _QUESTION, Act.REMOVE))
    visit.reply("forgotten", greetings.forgotten(visit.t))


async def _forget_in_lobby(visit: Visit, lobby: Lobby) -> None:
    id, work = visit.person.id, visit.work
    if (without := seating.forget(lobby, id, visit.now)) != lobby:
        await visit.save(without)
    games = range(lobby.games, max(0, lobby.games - LOGS_KEPT), -1)
    for log in await work.get_all(LOG, (log_id(lobby.id, game) for game in games)):
        name = log_id(lobby.id, log.lobby.games)
        if lobby.solo:
            work.delete(LOG, name)
        else:
            work.put(LOG, name, replace(log, lobby=seating.erase(log.lobby, id)))
    if lobby.solo:
        work.delete_lobby(lobby.id)
