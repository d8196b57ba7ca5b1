"""Keeping a lobby and the games beside it in step. Both change in one commit, or neither does."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from core.lobby import Lobby, sides
from core.lobby.changes import DealtAside, LobbyEvent
from tg_bot.store.page_presence import OpenPage
from tg_bot.store.records import LOBBY

if TYPE_CHECKING:
    from tg_bot.service.context import Context


async def tell_parent(context: "Context", before: Lobby, side: Lobby) -> None:
    if sides.has_news(before, side) and (parent := await context.catch_up(side.parent)):
        await context.save(*sides.hear(parent, side, context.now))


async def tell_sides(
    context: "Context",
    before: Lobby,
    lobby: Lobby,
    events: Sequence[LobbyEvent],
    in_app: frozenset[int],
) -> None:
    for dealt in (event for event in events if isinstance(event, DealtAside)):
        empty = sides.empty_side(lobby, dealt.name, context.now)
        side = await context.stored(empty.id) or await context.save(empty)
        side = sides.deal_side(side, lobby, dealt, context.setup.new_seed(), context.now)
        await _expect_pages(context, side, in_app)
        await context.save(side)
    if lobby.side_games and sides.shared(before) != sides.shared(lobby):
        for id in sides.side_ids(lobby):
            if (known := await context.stored(id)) and sides.align(known, lobby) != known:
                await context.save(sides.align(known, lobby))


async def _expect_pages(context: "Context", side: Lobby, people: frozenset[int]) -> None:
    """They follow their people, whose chats get the deal only if a page does not confirm it."""
    presence, now = await context.presence(side), context.now.clock
    for person in filter(side.member, people):
        presence = presence.with_page(OpenPage(person, since=now, heard_at=now))
    await context.note(side, presence)


async def give_up_on_the_lost(context: "Context", lobby: Lobby) -> Lobby:
    """A side game whose record has been set aside will never tell of its end."""
    if not lobby.side_games:
        return lobby
    # Read apart, so that their moves do not undo this work.
    found = await context.work.beside().get_all(LOBBY, sides.side_ids(lobby))
    running = {side.name for side in found if side.match}
    for name in [game.name for game in lobby.side_games if game.name not in running]:
        lobby = await context.save(*sides.finish(lobby, name, None, context.now))
    return lobby
