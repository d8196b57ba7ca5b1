"""Replies in a group that remove themselves."""

from dataclasses import replace

from core.lobby.state import MINUTE
from tg_bot.service.context import Context
from tg_bot.store.outgoing import Act, Outgoing
from tg_bot.store.timers import timer_name
from tg_bot.store.unit_of_work import UnitOfWork

SHOWN_FOR = 2 * MINUTE

TIMER = "remove"


def fleeting(work: UnitOfWork, reply: Outgoing) -> Outgoing:
    """It takes the place of the last one in its slot, which would otherwise stay for ever."""
    work.set_timer(timer_name(TIMER, f"{reply.chat}:{reply.slot}"), work.now.clock + SHOWN_FOR)
    return replace(reply, act=Act.SHOW, repost=True)


async def remove(context: Context, key: str) -> None:
    chat, _, slot = key.partition(":")
    context.work.enqueue(Outgoing(int(chat), slot, Act.REMOVE))
    context.work.set_timer(timer_name(TIMER, key), None)
