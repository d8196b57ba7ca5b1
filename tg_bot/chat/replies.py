"""Replies in a group that remove themselves."""

from dataclasses import replace

from core.lobby.state import MINUTE
from tg_bot.store.outgoing import Act, Post
from tg_bot.store.unit_of_work import Work

SHOWN_FOR = 2 * MINUTE

_TIMER = "remove:"  # no lobby's id has a colon


def fleeting(work: Work, reply: Post) -> Post:
    """It takes the place of the last one in its slot, which would otherwise stay for ever."""
    work.set_timer(f"{_TIMER}{reply.chat}:{reply.slot}", work.now.clock + SHOWN_FOR)
    return replace(reply, act=Act.SHOW, repost=True)


def is_their_timer(timer: str) -> bool:
    return timer.startswith(_TIMER)


def remove(work: Work, timer: str) -> None:
    chat, _, slot = timer.removeprefix(_TIMER).partition(":")
    work.post(Post(int(chat), slot, Act.REMOVE))
    work.set_timer(timer, None)
