"""What we know of a person, and what follows in their lobbies when it changes."""

from dataclasses import replace

from telegram import User

from core.lobby import Presence, seating
from core.lobby.presence import presence_of
from tg_bot import locales
from tg_bot.announce.destinations import audience
from tg_bot.screens.names import tidy
from tg_bot.screens.notices import cannot_reach
from tg_bot.service.context import Context
from tg_bot.store.records import PERSON, Person


async def meet(context: Context, user: User, in_private: bool) -> Person:
    """Take note of someone we hear from. Only those who open the private chat are stored."""
    known = await context.work.get(PERSON, user.id)
    person = known or Person(user.id)
    person = replace(person, name=tidy(user.full_name), username=user.username)
    if user.language_code:
        person = replace(person, telegram_language=locales.closest(user.language_code))
    if in_private and not person.reachable:
        person = replace(person, reachable_since=context.now.clock)
    if known or in_private:
        await update(context, person)
    return person


async def update(context: Context, person: Person) -> None:
    known = await context.work.get(PERSON, person.id)
    if person == known:
        return
    context.work.put(PERSON, person.id, person)
    if not known or (known.player, known.reachable) != (person.player, person.reachable):
        for lobby in await context.lobbies_of(person.id):
            changed = seating.update_player(lobby, person.player)
            if person.reachable:
                changed = seating.regain_touch(changed, person.id, context.now)
            if changed != lobby:
                await context.save(changed)


async def lose(context: Context, id: int, deleted: bool = False) -> None:
    """They have blocked the bot, or deleted their account. Nobody waits for them."""
    if person := await context.work.get(PERSON, id):
        context.work.put(PERSON, id, replace(person, reachable_since=None))
    for lobby in await context.lobbies_of(id):
        player, presence = lobby.player(id), presence_of(lobby, id)
        changed = seating.lose_touch(lobby, id, context.now)
        if changed == lobby:
            continue
        if deleted:
            await context.save(changed)  # unreachable first, so that nothing is sent to them
            changed = seating.drop(changed, id, Presence.LEFT, context.now)
        saved = await context.save(changed)
        if player and (saved.match or saved.is_open):
            for to in audience(saved):
                if to.chat != id:
                    notice = cannot_reach(player, presence is not None, deleted, to.t)
                    context.work.post(to.notify(saved, f"unreachable:{id}", notice))
