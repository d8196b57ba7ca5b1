"""What follows from a record that cannot be read."""

import logging

from tg_bot.chat.announce.notices import record_is_lost
from tg_bot.locales import ENGLISH
from tg_bot.store import scans
from tg_bot.store.formats import Corrupt
from tg_bot.store.records import GROUP, HOME, LOBBY, LOG, Home
from tg_bot.store.unit_of_work import UnitOfWork

log = logging.getLogger(__name__)


async def write_off(work: UnitOfWork, corrupt: Corrupt) -> None:
    """Drop what hung on the record, and tell the chats that it served."""
    home = Home((), None, ENGLISH)
    if corrupt.kind == LOBBY.name:
        try:
            home = await work.get(HOME, corrupt.id) or home
        except Corrupt:
            log.error("a corrupt lobby's group cannot be told", extra={"lobby": corrupt.id})
        work.delete_lobby(corrupt.id)
        if home.parent:  # so that it stops waiting for this game
            work.set_timer(home.parent, 0)
        # Nothing leads to them any more, so their players could not be forgotten.
        for id in await scans.logs_of(work.store, corrupt.id):
            work.delete(LOG, id)
    elif corrupt.kind == GROUP.name:
        home = Home((int(corrupt.id),), None, ENGLISH)
    for chat in home.chats:
        work.enqueue(record_is_lost(chat, home.topic, corrupt.id, home.language))
