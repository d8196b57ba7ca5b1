"""Getting into a lobby from outside it: from a menu, by an invitation, or for a challenge."""

from core.challenges.terms import Challenge
from core.lobby import Actor, Lobby, intents, sides
from tg_bot.actions.buttons import Open, Press
from tg_bot.actions.panels import Caller, PanelAction
from tg_bot.service import door, founding, pages
from tg_bot.service.context import Context
from tg_bot.store.records import Person


async def enter(context: Context, caller: Caller, lobby: Lobby) -> Lobby:
    """Sit down if need be. Returns the lobby, or the game beside it in which they play."""
    actor = Actor(caller.person.player)
    if caller.on_page:
        await pages.expect(context, lobby, caller.id)
    if lobby.side_game_of(actor.id):
        return await context.load(sides.whereabouts(lobby, actor.id)) or lobby
    intent = intents.Open() if lobby.queued(actor.id) else intents.Join()
    actor = await door.identify(context, lobby, actor, intent)
    return await door.perform(context, lobby.id, actor, intent)


async def play_solo(context: Context, caller: Caller, press: Press) -> Lobby:
    person = await caller.enrolled(context)
    return await enter(context, caller, await founding.lobby_for_solo(context, person))


async def invite_other_friends(context: Context, caller: Caller, press: Press) -> Lobby:
    """They leave their old lobby, unless they are playing there."""
    person = await caller.enrolled(context)
    lobby = await founding.lobby_for_friends(context, person)
    if lobby.has_dealt:  # after a second tap it has not
        if lobby.member(person.id) and not lobby.is_in_a_game(person.id):
            await door.perform(context, lobby.id, Actor(person.player), intents.Leave())
        lobby = await founding.new_lobby_for_friends(context, person)
    return await enter(context, caller, lobby)


async def take_on(context: Context, person: Person, intent: intents.TakeOn, on_page: bool) -> Lobby:
    """A person has one lobby for each kind of challenge."""
    lobby = await founding.lobby_for_challenge(context, person, intent.challenge)
    if on_page:
        await pages.expect(context, lobby, person.id)
    return await door.perform(context, lobby.id, Actor(person.player), intent)


async def under_way(context: Context, lobby_id: str | None) -> Challenge | None:
    lobby = await context.load(lobby_id)
    return lobby.challenge if lobby and lobby.match else None


ACTIONS: dict[str, PanelAction] = {Open.SOLO: play_solo, Open.NEW_FRIENDS: invite_other_friends}
