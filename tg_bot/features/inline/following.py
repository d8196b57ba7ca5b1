"""Keeping a lobby's inline messages true."""

from tg_bot.features.inline.screens import screen_of
from tg_bot.service.context import Context
from tg_bot.service.events import Saved
from tg_bot.store.outgoing import Act, Outgoing
from tg_bot.store.unit_of_work import digest


async def edit_messages(context: Context, saved: Saved) -> None:
    """Between games a lobby rests, and they keep its last ending."""
    before, after, links = saved.before, saved.after, context.setup.links
    if not after.inline_messages or before == after:
        return
    screen = screen_of(after, links)
    is_resting = not any(one.is_in_use or one.side_games for one in (before, after))
    has_changed = not is_resting and screen != screen_of(before, links)
    is_a_move = bool(before.under_way and after.under_way)
    for message in after.inline_messages:
        if has_changed or message not in before.inline_messages:
            slot = f"{after.id}:inline:{digest(message.id)}"
            context.work.enqueue(
                Outgoing(
                    message.chat, slot, Act.CLOSE, screen, calm=is_a_move, inline_message=message.id
                )
            )
