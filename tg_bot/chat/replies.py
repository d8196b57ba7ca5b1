"""Replies in a group that remove themselves."""

from dataclasses import replace

from core.lobby.state import MINUTE
from tg_bot.store.outgoing import Act, Outgoing
from tg_bot.store.unit_of_work import UnitOfWork

SHOWN_FOR = 2 * MINUTE

_TIMER = "remove:"  # no lobby's id has a colon


def fleeting(work: UnitOfWork, reply: Outgoing) -> Outgoing:
    """It takes the place of the last one in its slot, which would otherwise stay for ever."""
    work.set_timer(f"{_TIMER}{reply.chat}:{reply.slot}", work.now.clock + SHOWN_FOR)
    return replace(reply, act=Act.SHOW, repost=True)


def is_their_timer(timer: str) -> bool:
    return timer.startswith(_TIMER)


def remove(work: UnitOfWork, timer: str) -> None:
    chat, _, slot = timer.removeprefix(_TIMER).partition(":")
    work.enqueue(Outgoing(int(chat), slot, Act.REMOVE))
    work.set_timer(timer, None)
