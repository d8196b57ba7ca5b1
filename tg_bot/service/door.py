"""The one door. A front end says who acts, in which lobby, and what they intend."""

from dataclasses import replace

from core.lobby import Actor, Lobby, Refused, Why, act, hosting, intents, rights
from core.lobby.intents import Intent
from tg_bot.service import seats
from tg_bot.service.computers import answer_at_once
from tg_bot.service.context import Context
from tg_bot.store.records import GROUP, PERSON


async def perform(
    context: Context,
    lobby_id: str,
    actor: Actor,
    intent: Intent,
    game: int | None = None,
    tapped: int | None = None,
) -> Lobby:
    """Stage an intent with all that follows from it, or raise `Refused` and stage nothing.

    `game` is the number of the game that the actor was looking at, where that matters.
    `tapped` is the turn's message that they chose from, if there was one.
    """
    with context.work.undone_by(Refused):
        before = await _admitted(context, await context.catch_up(lobby_id), actor, game)
        change = act(before, actor, intent, context.now)
        to_the_end = isinstance(intent, intents.SkipToResult)
        after, events = await answer_at_once(context, change, to_the_end)
        if isinstance(intent, intents.Join):
            await seats.welcome(context, after, actor.person)
        if isinstance(intent, intents.Configure):
            await _pass_language_to_group(context, before, after)
        await _call_roll(context, before, after)
        return await context.save(after, events, actor.id if actor.player else None, tapped)


async def check(
    context: Context, lobby_id: str, actor: Actor, intent: Intent, game: int | None = None
) -> Lobby:
    """Raise `Refused` unless the actor has the right, as before asking them to confirm."""
    lobby = await _admitted(context, await context.load(lobby_id), actor, game)
    rights.check(lobby, actor, intent, context.now)
    return lobby


async def look(context: Context, lobby_id: str, actor: Actor) -> Lobby:
    """The lobby, if the actor may see it."""
    return await _admitted(context, await context.load(lobby_id), actor, None)


async def note_activity(context: Context, lobby: Lobby, person: int) -> None:
    """Save that a host has shown up, even if only to look, so that nobody takes their place."""
    if hosting.note_activity(lobby, person, context.now) != lobby:
        current = await context.catch_up(lobby.id)
        assert current
        await context.save(hosting.note_activity(current, person, context.now))


async def _admitted(context: Context, lobby: Lobby | None, actor: Actor, game: int | None) -> Lobby:
    if not lobby:
        raise Refused(Why.NO_LOBBY)
    rights.check_may_look(lobby, actor)
    if lobby.solo:
        person = await context.work.get(PERSON, actor.id)
        if not person or person.solo_lobby != lobby.id:
            raise Refused(Why.NOT_YOUR_BUTTON)
    if game is not None and game != lobby.games:
        raise Refused(Why.OUT_OF_DATE)
    return lobby


async def _call_roll(context: Context, before: Lobby, after: Lobby) -> None:
    """People can be gone from a group with no word of it. Nothing waits for the answers."""
    is_dealt, is_reopened = after.games > before.games, after.is_open and not before.is_open
    if after.place and context.setup.roster and (is_dealt or is_reopened):
        # From the Mini App a deal follows within seconds, so once is enough.
        later = () if is_dealt else (await context.attendance(after)).people
        people = (one.id for one in before.people if one.id not in later)
        context.setup.roster.call_roll(after.place.chat, people)


async def _pass_language_to_group(context: Context, before: Lobby, after: Lobby) -> None:
    language = after.settings.language
    if after.place and language != before.settings.language:
        group = await context.work.get(GROUP, after.place.chat)
        if group:
            context.work.put(GROUP, group.id, replace(group, language=language))
