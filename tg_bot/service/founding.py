"""Making lobbies: one for each group or topic, and a person's own."""

import secrets
from dataclasses import replace

from core.challenges.terms import Challenge, Daily
from core.lobby import Lobby, Place, Refused, Settings, Why, seating
from tg_bot.service import expiry
from tg_bot.service.context import Context
from tg_bot.service.people import progress_of
from tg_bot.store import large_groups
from tg_bot.store.records import LOBBY, LOBBY_ID_BYTES, LOG_SECONDS, PERSON, PROGRESS, Group, Person

SOLO_COMPUTERS = 2


async def lobby_for_group(
    context: Context, group: Group, topic: int | None, title: str, opener: Person | None
) -> Lobby:
    """The topic's lobby, made if there is none."""
    if lobby := await context.load(await large_groups.lobby_in(context.work, group, topic)):
        return lobby
    # Its very first opener's app is the best guess at a group's language. A private choice is not.
    if opener and not opener.chosen_language and not group.lobbies:
        group = replace(group, language=opener.telegram_language)
    settings = replace(context.setup.new_lobby, language=group.language, language_chosen=True)
    lobby = await context.save(empty_lobby(context, Place(group.id, topic, title), settings))
    await large_groups.assign(context.work, group, topic, lobby.id)
    return lobby


async def lobby_for_solo(context: Context, person: Person) -> Lobby:
    """The person's lobby against computers, made if there is none."""
    if lobby := await context.load(person.solo_lobby):
        return lobby
    lobby = _solo(context, person)
    for _ in range(SOLO_COMPUTERS):
        lobby = seating.add_computer(lobby, context.now)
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


async def lobby_for_friends(context: Context, person: Person) -> Lobby:
    """The one that they made last, unless it has gone on without them."""
    lobby, id = await context.load(person.friends_lobby), person.id
    is_taken = lobby and (lobby.people or lobby.side_games) and not lobby.takes_part(id)
    if lobby and not (is_taken or lobby.kept_out(id)):
        return lobby
    return await new_lobby_for_friends(context, person)


async def new_lobby_for_friends(context: Context, person: Person) -> Lobby:
    """Raises `Refused` if they have too many."""
    lobby = empty_lobby(context, None, replace(context.setup.new_lobby, language=person.language))
    earlier = await _make_room(context, (*person.earlier_lobbies, person.friends_lobby))
    person = replace(person, friends_lobby=lobby.id, earlier_lobbies=earlier)
    context.work.put(PERSON, person.id, person)
    return await context.save(lobby)


async def _make_room(context: Context, ids: tuple[str | None, ...]) -> tuple[str, ...]:
    """Returns those that are kept. Only an empty one goes, and none that still has a log."""
    work, kept = context.work, list[Lobby]()
    for lobby in await work.get_all(LOBBY, filter(None, ids)):
        if lobby.is_vacant and not lobby.has_dealt:
            work.delete_lobby(lobby.id)
        else:
            kept.append(lobby)
    if len(kept) >= context.setup.limits.invitations_of_a_person:
        long_ago = context.now.wall - LOG_SECONDS
        oldest = next((one for one in kept if one.is_vacant and one.touched.wall < long_ago), None)
        if not oldest:
            raise Refused(Why.TOO_MANY_INVITATIONS)
        kept.remove(oldest)
        expiry.discard(work, oldest)
    return tuple(lobby.id for lobby in kept)


def _solo(context: Context, person: Person) -> Lobby:
    # Nobody is kept waiting.
    settings = replace(context.setup.new_lobby, language=person.language, turn_seconds=None)
    return replace(empty_lobby(context, None, settings), solo=True)


def empty_lobby(context: Context, place: Place | None, settings: Settings) -> Lobby:
    return Lobby(secrets.token_urlsafe(LOBBY_ID_BYTES), place, settings, context.now)
