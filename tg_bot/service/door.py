"""The one door. A front end says who acts, in which lobby, and what they intend."""

from dataclasses import replace

from core.lobby import Actor, Lobby, Membership, Refused, Why, act, hosting, intents, rights
from core.lobby.intents import Intent
from tg_bot.service import groups
from tg_bot.service.computers import answer_at_once
from tg_bot.service.context import Context
from tg_bot.store.records import GROUP, PERSON, PROGRESS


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
        if actor.player and after.member(actor.id) and not before.member(actor.id):
            await _check_for_too_many_seats(context, lobby_id, actor.id)
        if isinstance(intent, intents.Configure):
            await _pass_language_to_group(context, before, after)
        saved = await context.save(after, events, actor.id if actor.player else None, tapped)
        if isinstance(intent, intents.SetGroupSettings) and saved.place:
            await groups.set_group_settings(context, saved.place.chat, intent.group_settings)
        return saved


async def identify(
    context: Context, lobby: Lobby, actor: Actor, intent: Intent | None = None
) -> Actor:
    """With who they are in the lobby's group. Telegram is asked only if the answer matters.

    Only a stranger is looked up by themselves, which holds up nobody else.
    """
    if not (lobby.place and actor.player) or actor.is_admin:
        return actor
    setup, known, key = context.setup, context.memberships, (lobby.place.chat, actor.id)
    if actor.membership is Membership.UNKNOWN and not lobby.takes_part(actor.id):
        known[key] = known.get(key) or await setup.membership(*key)
        return replace(actor, membership=known[key])
    if not (intent and rights.hangs_on_being_admin(lobby, actor, intent, context.now)):
        return actor
    if key not in known:
        known[key] = Membership.ADMIN if await setup.roster.is_admin(*key) else Membership.UNKNOWN
    return replace(actor, membership=known[key]) if known[key] is Membership.ADMIN else actor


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
    """Save that someone has shown up, even if only to look, and so has not vanished."""
    if lobby.parent and not lobby.match:
        lobby = await context.load(lobby.parent) or lobby
    if hosting.note_activity(lobby, person, context.now) != lobby:
        current = await context.catch_up(lobby.id)
        assert current
        await context.save(hosting.note_activity(current, person, context.now))


async def _admitted(context: Context, lobby: Lobby | None, actor: Actor, game: int | None) -> Lobby:
    if not (lobby := await _with_the_groups_settings(context, lobby)):
        raise Refused(Why.NO_LOBBY)
    rights.check_may_look(lobby, actor)
    if lobby.solo and not await _is_their_own(context, lobby, actor.id):
        raise Refused(Why.NOT_YOUR_BUTTON)
    if game is not None and game != lobby.games:
        raise Refused(Why.OUT_OF_DATE)
    return lobby


async def _check_for_too_many_seats(context: Context, lobby_id: str, person: int) -> None:
    others = (other for other in await context.lobbies_of(person) if other.id != lobby_id)
    seats = sum(bool(other.queued(person)) for other in others)
    if seats >= context.setup.limits.seats_of_a_person:
        raise Refused(Why.TOO_MANY_GAMES)


async def _is_their_own(context: Context, lobby: Lobby, person: int) -> bool:
    if lobby.challenge:
        progress = await context.work.get(PROGRESS, person)
        return progress is not None and lobby.id in (progress.daily_lobby, progress.ladder_lobby)
    known = await context.work.get(PERSON, person)
    return known is not None and known.solo_lobby == lobby.id


async def _with_the_groups_settings(context: Context, lobby: Lobby | None) -> Lobby | None:
    """One that lay idle when they were changed may have been passed over."""
    if not (lobby and lobby.place and lobby.is_vacant) or lobby.parent:
        return lobby
    group = await context.work.get(GROUP, lobby.place.chat)
    return replace(lobby, group_settings=group.group_settings) if group else lobby


async def _pass_language_to_group(context: Context, before: Lobby, after: Lobby) -> None:
    language = after.settings.language
    if after.place and language != before.settings.language:
        group = await context.work.get(GROUP, after.place.chat)
        if group:
            context.work.put(GROUP, group.id, replace(group, language=language))
