"""/forgetme."""

from dataclasses import replace

from core.lobby import Lobby, Refused, Why, seating
from tg_bot.handlers.visit import Ask
from tg_bot.screens import greetings
from tg_bot.store.posts import Act, Post
from tg_bot.store.records import GROUP, LOG, LOGS_KEPT, PERSON, STATISTICS, log_id

_QUESTION = "forget"


async def ask_to_forget(ask: Ask) -> None:
    question = greetings.ask_to_forget(ask.t)
    ask.work.post(Post(ask.person.id, _QUESTION, Act.SHOW, question, repost=True))


async def keep_me(ask: Ask) -> None:
    ask.work.post(Post(ask.person.id, _QUESTION, Act.REMOVE))


async def forget(ask: Ask) -> None:
    if not ask.request.message:  # the question has been withdrawn or answered
        raise Refused(Why.OUT_OF_DATE)
    id, work = ask.person.id, ask.work
    for lobby in await ask.lobbies_of(id):
        await _forget_in_lobby(ask, lobby)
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
    ask.reply("forgotten", greetings.forgotten(ask.t))


async def _forget_in_lobby(ask: Ask, lobby: Lobby) -> None:
    id, work = ask.person.id, ask.work
    if (without := seating.forget(lobby, id, ask.now)) != lobby:
        await ask.save(without)
    games = range(lobby.games, max(0, lobby.games - LOGS_KEPT), -1)
    for log in await work.get_all(LOG, (log_id(lobby.id, game) for game in games)):
        name = log_id(lobby.id, log.lobby.games)
        if lobby.solo:
            work.delete(LOG, name)
        else:
            work.put(LOG, name, replace(log, lobby=seating.erase(log.lobby, id)))
    if lobby.solo:
        work.delete_lobby(lobby.id)
