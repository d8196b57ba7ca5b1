"""The moves that nobody taps for: a computer's, autopilot's, and a late player's."""

import asyncio

from core import view
from core.chance import luck_of
from core.computers import Level
from core.lobby import Change, Lobby, playing
from tg_bot.service.context import Context

# Far more than a game takes. If it is ever reached, the game goes on from there as usual.
MAX_MOVES_AT_ONCE = 1000


async def move_for_them(context: Context, lobby: Lobby, asked: bool = False) -> Change:
    match = lobby.running
    game, level = match.game, match.on_turn.player.level or Level.NORMAL
    move = await context.setup.think(view(game, game.turn), level, luck_of(game.seed))
    return playing.play_for_them(lobby, move, context.now, asked)


async def answer_at_once(context: Context, change: Change, to_the_end: bool = False) -> Change:
    """Someone alone does not wait: the computers' moves share a commit with their own."""
    lobby, events = change
    if not lobby.solo or (context.setup.delay_in(lobby) and not to_the_end):
        return change
    for _ in range(MAX_MOVES_AT_ONCE):
        match = lobby.match
        if (
            not match
            or match.ending
            or match.pause
            or (match.on_turn.is_attended and not to_the_end)
        ):
            break
        lobby, more = await move_for_them(context, lobby, asked=to_the_end)
        events += more
        await asyncio.sleep(0)  # other chats do not wait either
    return Change(lobby, events)
