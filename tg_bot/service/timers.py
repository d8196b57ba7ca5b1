"""A lobby's timer has fired: a computer's move, a reminder, a deadline, or a long wait."""

from core import view
from core.chance import roll
from core.computers import Level
from core.lobby import Change, Lobby, deadlines, playing
from tg_bot.announce.turns import turn_post
from tg_bot.service.context import Context


async def on_timer(context: Context, lobby_id: str) -> None:
    lobby = await context.catch_up(lobby_id)
    if lobby is None:
        context.work.delete_lobby(lobby_id)
        return
    change = Change(deadlines.note_waiting(lobby, context.now))
    if deadlines.turn_is_due(change.lobby, context.now, context.setup.computer_delay):
        change = await _advance_turn(context, change.lobby)
    await context.save(change.lobby, change.events)


async def _advance_turn(context: Context, lobby: Lobby) -> Change:
    post, now = turn_post(lobby), context.now
    if post is None:
        return await _move_for_them(context, lobby)
    slot, still_to_send = await context.work.delivery_of(post.chat, post.slot)
    if slot.message is None and not still_to_send:
        context.work.post(post)
    if slot.message is None or still_to_send or await context.work.has_letters_from(post.chat):
        return Change(deadlines.postpone(lobby, now))
    lobby = deadlines.start_clock(lobby, slot.first_sent_at)
    if not deadlines.turn_is_due(lobby, now, context.setup.computer_delay):
        return Change(lobby)
    hurried = deadlines.hurry(lobby)
    return Change(hurried) if hurried else await _move_for_them(context, lobby)


async def _move_for_them(context: Context, lobby: Lobby) -> Change:
    match = lobby.running
    game, level = match.game, match.on_turn.player.level or Level.NORMAL
    # A computer's luck tells nothing of the seed that orders the deck.
    luck = roll(2**63, game.seed, "computers")
    move = await context.setup.think(view(game, game.turn), level, luck)
    return playing.take_their_turn(lobby, move, context.now)
