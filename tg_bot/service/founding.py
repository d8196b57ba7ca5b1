"""Making lobbies: one for each group or topic, and a person's own."""

import secrets
from dataclasses import replace

from core.challenges.terms import Challenge, Daily
from core.lobby import Lobby, Place, Settings, seating
from tg_bot.service import topics
from tg_bot.service.context import Context
from tg_bot.store.challenges import PROGRESS, progress_of
from tg_bot.store.records import LOBBY_ID_BYTES, PERSON, Group, Person

SOLO_COMPUTERS = 2


async def lobby_for_group(
    context: Context, group: Group, topic: int | None, title: str, opener: Person | None
) -> Lobby:
    """The topic's lobby, made if there is none."""
    if lobby := await context.load(await topics.lobby_id_in(context.work, group, topic)):
        return lobby
    # Its very first opener's app is the best guess at a group's language. A private choice is not.
    if opener and not opener.chosen_language and not group.lobbies:
        group = replace(group, language=opener.telegram_language)
    settings = replace(context.setup.new_lobby, language=group.language, language_chosen=True)
    lobby = await context.save(_empty(context, Place(group.id, topic, title), settings))
    await topics.assign(context.work, group, topic, lobby.id)
    return lobby


async def lobby_for_solo(context: Context, person: Person) -> Lobby:
    """The person's lobby against computers, made if there is none."""
    if lobby := await context.load(person.solo_lobby):
        return lobby
    lobby = _solo(context, person)
    for _ in range(SOLO_COMPUTERS):
        lobby = seating.seat_computer(lobby, context.now)
    context.work.put(PERSON, person.id, replace(person, solo_lobby=lobby.id))
    return await context.save(lobby)


async def lobby_for_challenge(context: Context, person: Person, challenge: Challenge) -> Lobby:
    """The person's lobby for today's deal or for the ladder, made if there is none."""
    progress, is_daily = await progress_of(context.work, person.id), isinstance(challenge, Daily)
    if lobby := await context.load(progress.daily_lobby if is_daily else progress.ladder_lobby):
        return lobby
    lobby = replace(_solo(context, person), challenge=challenge)
    if is_daily:
        context.work.put(PROGRESS, person.id, replace(progress, daily_lobby=lobby.id))
    else:
        context.work.put(PROGRESS, person.id, replace(progress, ladder_lobby=lobby.id))
    return await context.save(lobby)


async def new_lobby_for_friends(context: Context, person: Person) -> Lobby:
    lobby = _empty(context, None, replace(context.setup.new_lobby, language=person.language))
    context.work.put(PERSON, person.id, replace(person, friends_lobby=lobby.id))
    return await context.save(lobby)


def _solo(context: Context, person: Person) -> Lobby:
    # Nobody is kept waiting.
    settings = replace(context.setup.new_lobby, language=person.language, turn_seconds=None)
    return replace(_empty(context, None, settings), solo=True)


def _empty(context: Context, place: Place | None, settings: Settings) -> Lobby:
    return Lobby(secrets.token_urlsafe(LOBBY_ID_BYTES), place, settings, context.now)
