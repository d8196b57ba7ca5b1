"""The one message that shows a person's wait in their chat."""

from tg_bot.content import Screen
from tg_bot.store.outgoing import Act, Outgoing
from tg_bot.store.unit_of_work import UnitOfWork

SLOT = "public"


def show(
    work: UnitOfWork, person: int, screen: Screen, anew: bool = False, in_bulk: bool = False
) -> None:
    message = Outgoing(person, SLOT, Act.SHOW, screen, repost=anew, in_bulk=in_bulk, is_public=True)
    work.enqueue(message)


def take_away(work: UnitOfWork, person: int) -> None:
    work.enqueue(Outgoing(person, SLOT, Act.REMOVE, if_shown=True, is_public=True))
