"""Keeping a lobby and the games beside it in step. Both change in one commit, or neither does."""

from core.lobby import Lobby, sides
from core.lobby.changes import DealtAside
from tg_bot.service import pages
from tg_bot.service.context import Context
from tg_bot.service.events import Saved
from tg_bot.store.records import LOBBY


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
