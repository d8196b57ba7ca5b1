"""A game alone on fixed terms. A person has one lobby for each kind of them."""

from core.challenges.terms import Challenge
from core.lobby import Actor, Lobby, intents
from tg_bot.service import door, founding, pages
from tg_bot.service.context import Context
from tg_bot.store.records import Person


async def take_on(context: Context, person: Person, intent: intents.TakeOn, on_page: bool) -> Lobby:
    lobby = await founding.lobby_for_challenge(context, person, intent.challenge)
    if on_page:
        await pages.expect(context, lobby, person.id)
    return await door.perform(context, lobby.id, Actor(person.player), intent)


async def under_way(context: Context, lobby_id: str | None) -> Challenge | None:
    lobby = await context.load(lobby_id)
    return lobby.challenge if lobby and lobby.match else None
