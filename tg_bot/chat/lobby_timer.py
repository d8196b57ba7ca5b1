"""A lobby's timer has fired: for a computer's move, a reminder, a deadline, or a long wait."""

from core.lobby import Change, Lobby, deadlines, self_starting
from core.lobby.deadlines import allow_for_outage
from tg_bot.chat import sparing
from tg_bot.chat.announce.turns import outgoing_turn
from tg_bot.service import reactions
from tg_bot.service.computers import answer_at_once, move_for_them
from tg_bot.service.context import Context
from tg_bot.store.outgoing import Outgoing
from tg_bot.store.page_presence import OpenPage


async def on_timer(context: Context, lobby_id: str) -> None:
    lobby, now = await context.catch_up(lobby_id), context.now
    if lobby is None:
        context.work.delete_lobby(lobby_id)
        return
    lobby = await sparing.review(context, await reactions.give_up_on_the_lost(context, lobby))
    lobby = allow_for_outage(deadlines.note_waiting(lobby, now), now)
    is_starting = self_starting.is_due(lobby, now)
    change = (
        self_starting.start(lobby, context.setup.new_seed(), now) if is_starting else Change(lobby)
    )
    if deadlines.turn_is_due(change.lobby, now, context.setup.delay_in(lobby)):
        change = await answer_at_once(context, await _advance_turn(context, change.lobby))
    await context.save(change.lobby, change.events)


async def _advance_turn(context: Context, lobby: Lobby) -> Change:
    outgoing, now = outgoing_turn(lobby), context.now
    if outgoing is None:
        return await move_for_them(context, lobby)
    if page := (await context.page_presence(lobby)).of(outgoing.chat):
        return await _advance_on_page(context, lobby, page, outgoing)
    if not lobby.running.on_turn.player.has_chat:
        hurried = deadlines.hurry(lobby)
        return Change(hurried) if hurried else await _move_once_caught_up(context, lobby, outgoing)

    slot, still_to_send = await context.work.delivery_of(outgoing.chat, outgoing.slot)
    if slot.message is None and not still_to_send:
        context.work.enqueue(outgoing)
    if slot.message is None or still_to_send or await context.work.has_entries_from(outgoing.chat):
        return Change(deadlines.postpone(lobby, now))
    lobby = deadlines.start_clock(lobby, slot.first_sent_at)
    if not deadlines.turn_is_due(lobby, now, context.setup.delay_in(lobby)):
        return Change(lobby)
    if hurried := deadlines.hurry(lobby):
        return Change(hurried)
    # After a page, the message may come when little of the time is left.
    finishing = deadlines.allow_to_finish(lobby, max(slot.answered_at, slot.first_sent_at))
    if not deadlines.turn_is_due(finishing, now, context.setup.delay_in(lobby)):
        return Change(finishing)
    return await _move_once_caught_up(context, lobby, outgoing)


async def _advance_on_page(
    context: Context, lobby: Lobby, player: OpenPage, turn: Outgoing
) -> Change:
    if player.stamp is not None:
        return Change(lobby)
    if hurried := deadlines.hurry(lobby):
        return Change(hurried)
    if not await sparing.has_answered(context, lobby, player):
        return Change(lobby)
    if (await context.work.slot(turn.chat, turn.slot)).message is None:
        return await move_for_them(context, lobby)
    return await _move_once_caught_up(context, lobby, turn)


async def _move_once_caught_up(context: Context, lobby: Lobby, turn: Outgoing) -> Change:
    """A tap or a first /start may be on its way. One handled meanwhile beats this commit."""
    is_caught_up = await context.setup.hear(context.now.clock)
    if not is_caught_up or await context.work.has_entries_from(turn.chat):
        return Change(deadlines.postpone(lobby, context.now))
    return await move_for_them(context, lobby)
