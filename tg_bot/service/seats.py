"""What taking a seat involves beyond one lobby."""

from dataclasses import replace
from typing import TYPE_CHECKING

from core.lobby import Lobby, Player, Refused, Why
from tg_bot.chat.announce import notices
from tg_bot.store.records import LOG, PERSON, log_id

if TYPE_CHECKING:
    from tg_bot.service.context import Context


async def welcome(context: "Context", lobby: Lobby, player: Player) -> None:
    """Refuses one seat too many, and tells the rules with someone's very first."""
    work = context.work
    elsewhere = [other for other in await context.lobbies_of(player.id) if other.id != lobby.id]
    if (
        sum(bool(other.queued(player.id)) for other in elsewhere)
        >= context.setup.limits.seats_of_a_person
    ):
        raise Refused(Why.TOO_MANY_GAMES)
    person = await work.get(PERSON, player.id)
    if person and not person.introduced:
        work.enqueue(notices.introduction(lobby, player))
        work.put(PERSON, person.id, replace(person, introduced=True))


async def ended_on_autopilot(context: "Context", lobby: Lobby, person: int) -> bool:
    """Whether that is how the lobby's last game ended for them, which cost them their seat."""
    log = await context.work.get(LOG, log_id(lobby.id, lobby.games))
    seats = log.lobby.running.seats if log else ()
    return any(seat.player.id == person and seat.is_on_autopilot for seat in seats)
