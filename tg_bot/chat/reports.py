"""What follows when a message cannot be sent, or a record cannot be read."""

import logging
from dataclasses import replace

from core.lobby import Lobby
from core.lobby.state import DAY
from tg_bot.chat import greeting
from tg_bot.chat.announce import notices
from tg_bot.chat.announce.notices import record_is_lost
from tg_bot.chat.announce.turns import outgoing_turn
from tg_bot.locales import ENGLISH
from tg_bot.service import groups, people
from tg_bot.service.computers import move_for_them
from tg_bot.service.context import Context
from tg_bot.store import scans
from tg_bot.store.formats import Corrupt
from tg_bot.store.outgoing import Act, Outgoing, Report, Trouble
from tg_bot.store.records import GROUP, HOME, LOBBY, LOG, PERSON, Home
from tg_bot.store.unit_of_work import UnitOfWork

log = logging.getLogger(__name__)


async def on_report(context: Context, report: Report) -> None:
    outgoing = report.outgoing
    lobby = await context.catch_up(outgoing.lobby)
    if report.new_chat:
        await groups.migrate(context, outgoing.chat, report.new_chat)
        if outgoing.act is Act.NOTIFY:
            context.work.enqueue(replace(outgoing, chat=report.new_chat))
    elif report.trouble is Trouble.REJECTED and not (
        outgoing.chat < 0 and outgoing.act is Act.SHOW
    ):
        if lobby and (awaited := outgoing_turn(lobby)) and awaited.slot == outgoing.slot:
            await _keep_the_game_going(context, lobby, outgoing)
    elif outgoing.chat < 0:
        place = lobby and lobby.place
        if lobby and place and (place.chat, place.topic) == (outgoing.chat, outgoing.topic):
            await groups.cut_off(context, lobby)
        elif outgoing.slot == notices.GREETING:
            await greeting.went_unheard(context, outgoing.chat)
    else:
        person = await context.work.get(PERSON, outgoing.chat)
        is_deleted = report.trouble is Trouble.DEACTIVATED
        is_back = person and person.reachable_since and person.reachable_since > report.at
        never_had_a_chat = person and person.app_only and not is_deleted
        if not (is_back or never_had_a_chat):
            await people.lose(context, outgoing.chat, is_deleted)


async def _keep_the_game_going(context: Context, lobby: Lobby, turn: Outgoing) -> None:
    """A turn was refused, and we do not know why. The timer sends it again until its time is up.

    Then others wait no longer. The move is made for its player, who has missed nothing.
    """
    match, allowed = lobby.running, lobby.settings.turn_seconds or DAY
    if lobby.solo or match.pause or context.now.clock < match.turn.runs_from + allowed:
        return
    if (await context.work.slot(turn.chat, turn.slot)).message is None:
        await context.save(*await move_for_them(context, lobby, asked=True))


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
