"""A lobby that is made for one occasion goes once it has lain empty, or they would pile up."""

from core.lobby import Lobby, sides
from core.lobby.night import GameName
from core.lobby.state import DAY
from tg_bot.service.context import Context
from tg_bot.store.records import LOBBY, LOG, LOG_SECONDS, LOGS_KEPT, log_id
from tg_bot.store.timers import timer_name
from tg_bot.store.unit_of_work import UnitOfWork

TIMER = "expire"


def schedule(context: Context, lobby: Lobby) -> None:
    context.work.set_timer(timer_name(TIMER, lobby.id), _due_at(context, lobby))


async def on_timer(context: Context, lobby_id: str) -> None:
    work, lobby = context.work, await context.catch_up(lobby_id)
    if lobby and context.now.clock < _due_at(context, lobby):
        schedule(context, lobby)
        return
    work.set_timer(timer_name(TIMER, lobby_id), None)
    if not lobby:
        return
    # Once no lobby leads to a log, its players could not be forgotten.
    names = [log_id(lobby_id, lobby.games - age) for age in range(LOGS_KEPT)]
    for log in await work.get_all(LOG, names):
        work.delete(LOG, log_id(lobby_id, log.lobby.games))
        for seat in log.lobby.running.seats:
            work.unlink(seat.player.id, LOBBY.key(lobby_id))
    discard(work, lobby)


def discard(work: UnitOfWork, lobby: Lobby) -> None:
    """With the records of the games that it has had beside it."""
    work.delete_lobby(lobby.id)
    for name in GameName if lobby.deals else ():
        work.delete_lobby(sides.side_id(lobby.id, name))


def _due_at(context: Context, lobby: Lobby) -> float:
    since = lobby.touched.clock if lobby.is_vacant else context.now.clock
    return since + (DAY if lobby.is_public else LOG_SECONDS)
