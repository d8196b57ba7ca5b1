"""The service's own reactions to a saved lobby. `app.py` has their order."""

import asyncio
from dataclasses import replace
from typing import Any

from core.lobby import Lobby, seating, sides
from core.lobby.changes import DealtAside
from core.results.turning_point import turning_point
from tg_bot.service import pages
from tg_bot.service.context import Context
from tg_bot.service.events import GameEnded, Saved
from tg_bot.store.records import LOBBY, LOG, LOGS_KEPT, PERSON, Log, log_id
from tg_bot.store.unit_of_work import UnitOfWork


async def call_roll(context: Context, saved: Saved) -> None:
    """People can be gone from a group with no word of it. Nothing waits for the answers."""
    before, after = saved.before, saved.after
    if after.place and saved.is_dealt:
        context.setup.roster.call_roll(after.place.chat, (one.id for one in after.people))
    elif after.place and after.is_open and not before.is_open:
        # From the Mini App a deal follows within seconds, so once is enough.
        people = (one.id for one in before.people if one.id not in saved.in_app)
        context.setup.roster.call_roll(after.place.chat, people)


async def record_result(context: Context, saved: Saved) -> None:
    """It shares a commit with the last move, so it counts once."""
    if not saved.has_ended:
        return
    work, lobby = context.work, saved.after
    work.put(LOG, log_id(lobby.id, lobby.games), Log(lobby))
    work.delete(LOG, log_id(lobby.id, lobby.games - LOGS_KEPT))
    if lobby.running.game.outcome:
        people = (seat.player.id for seat in lobby.running.seats if seat.player.is_person)
        for person in await work.get_all(PERSON, people):
            work.put(PERSON, person.id, replace(person, has_played=True))
    await context.tell(GameEnded(lobby))


async def find_turning_point(context: Context, saved: Saved) -> None:
    """On a thread, since the hard computer goes through all the moves of whoever played alone."""
    lobby = saved.after
    if not (saved.has_ended and lobby.solo):
        return
    match = lobby.running
    for seat in (number for number, one in enumerate(match.seats) if one.player.is_person):
        if point := await asyncio.to_thread(turning_point, match.game, seat, match.played_for):
            await add_to_log(context.work, lobby, turning_point=point)


async def add_to_log(work: UnitOfWork, lobby: Lobby, **parts: Any) -> None:
    """Of the game that has just ended there."""
    name = log_id(lobby.id, lobby.games)
    work.put(LOG, name, replace(await work.get(LOG, name) or Log(lobby), **parts))


async def store_lobby(context: Context, saved: Saved) -> None:
    """Without what the earlier reactions have told of: an ended game, or a cup's result."""
    lobby = sides.once_told(saved.after)
    if saved.has_ended:
        lobby = seating.clear_table(lobby, context.now)
    await pages.keep(context, lobby, await context.page_presence(lobby))


async def reopen_for_the_line(context: Context, saved: Saved) -> None:
    is_awaited = saved.has_ended and seating.calls_for_another_game(saved.after)
    if is_awaited and (lobby := await context.stored(saved.after.id)):
        await context.save(seating.open_up(lobby, None, context.now))


async def tell_parent(context: Context, saved: Saved) -> None:
    side = saved.after
    has_news = side.parent and sides.has_news(saved.before, side)
    if has_news and (parent := await context.catch_up(side.parent)):
        await context.save(*sides.hear(parent, side, context.now))


async def tell_sides(context: Context, saved: Saved) -> None:
    if not (saved.after.side_games and (lobby := await context.stored(saved.after.id))):
        return
    for dealt in (event for event in saved.events if isinstance(event, DealtAside)):
        empty = sides.empty_side(lobby, dealt.name, context.now)
        side = await context.stored(empty.id) or await context.save(empty)
        side = sides.deal_side(side, lobby, dealt, context.setup.new_seed(), context.now)
        for person in filter(side.member, saved.in_app):
            await pages.expect(context, side, person)
        await context.save(side)
    if sides.shared(saved.before) != sides.shared(lobby):
        for id in sides.side_ids(lobby):
            if (known := await context.stored(id)) and sides.align(known, lobby) != known:
                await context.save(sides.align(known, lobby))


async def give_up_on_the_lost(context: Context, lobby: Lobby) -> Lobby:
    """A side game whose record has been set aside will never tell of its end."""
    if not lobby.side_games:
        return lobby
    # Read apart, so that their moves do not undo this work.
    found = await context.work.beside().get_all(LOBBY, sides.side_ids(lobby))
    running = {side.name for side in found if side.match}
    for name in [game.name for game in lobby.side_games if game.name not in running]:
        lobby = await context.save(*sides.finish(lobby, name, None, context.now))
    return lobby
