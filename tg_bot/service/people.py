"""What we know of a person, and what follows in their lobbies when it changes."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from core.challenges.progress import Progress
from core.lobby import Lobby, Presence, seating, sides
from core.lobby.changes import LostTouch
from tg_bot.service.context import Context
from tg_bot.service.steps import in_each_lobby
from tg_bot.store import scans
from tg_bot.store.records import PERSON, PROGRESS, Person
from tg_bot.store.unit_of_work import UnitOfWork


async def meet(
    context: Context,
    id: int,
    name: str,
    username: str | None,
    language: str | None,
    in_private: bool,
) -> Person:
    """Take note of someone we hear from. It stores only those who open the private chat."""
    known = await context.work.get(PERSON, id)
    person = replace(known or Person(id), name=name, username=username)
    if language:
        person = replace(person, telegram_language=language)
    if in_private and not person.reachable:
        person = replace(person, reachable_since=context.now.clock, app_only=False)
    if known or in_private:
        await update(context, person)
    return person


async def update(context: Context, person: Person) -> None:
    known = await context.work.get(PERSON, person.id)
    if person == known:
        return
    context.work.put(PERSON, person.id, person)

    async def renew(step: Context, lobby: Lobby) -> None:
        changed = seating.update_player(lobby, person.player)
        if person.reachable:
            changed = seating.regain_touch(changed, person.id, step.now)
        if changed != lobby:
            await step.save(changed)

    if not known or (known.player, known.reachable) != (person.player, person.reachable):
        await _in_each_place(context, person.id, renew)


async def progress_of(work: UnitOfWork, person: int) -> Progress:
    return await work.get(PROGRESS, person) or Progress()


async def lose(context: Context, id: int, deleted: bool = False) -> None:
    """They have blocked the bot, or deleted their account. Nobody waits for them."""
    if person := await context.work.get(PERSON, id):
        context.work.put(PERSON, id, replace(person, reachable_since=None, app_only=False))

    async def lose_touch(step: Context, lobby: Lobby) -> None:
        player, changed = lobby.member(id), seating.lose_touch(lobby, id, step.now)
        if changed == lobby:
            return
        if deleted:
            changed = seating.drop(changed, id, Presence.LEFT, step.now)
        await step.save(changed, [LostTouch(player, deleted)] if player else [])

    await _in_each_place(context, id, lose_touch)


async def _in_each_place(
    context: Context, person: int, change: Callable[[Context, Lobby], Awaitable[None]]
) -> None:
    async def there_and_beside(step: Context, lobby: Lobby) -> None:
        await change(step, lobby)
        # It may have dealt them a side game since their lobbies were listed.
        if lobby.side_game_of(person):
            async for side in step.one_by_one([sides.whereabouts(lobby, person)]):
                await change(step, side)

    ids = await scans.lobbies_around(context.work.store, person)
    await in_each_lobby(context, ids, there_and_beside)
