"""A line in the log for each deal and each ending."""

import logging
from functools import partial

from core.challenges.terms import Daily
from core.lobby import Lobby
from tg_bot.service.context import Context
from tg_bot.service.events import Saved
from tg_bot.store.records import log_id
from tg_bot.store.unit_of_work import digest

log = logging.getLogger(__name__)


async def write(context: Context, saved: Saved) -> None:
    if not (saved.is_dealt or saved.has_ended):
        return
    lobby, match = saved.after, saved.after.running
    computers = sum(seat.player.level is not None for seat in match.seats)
    fields = {
        # It pairs a game's two lines. A lobby's id would invite, and a code would let one watch.
        "game": digest(log_id(lobby.id, lobby.games))[:8],
        "kind": _kind(lobby),
        "people": len(match.seats) - computers,
        "computers": computers,
    }
    if match.ending:
        fields |= {"ending": match.ending, "moves": match.turn_number}
    words = "game ended" if match.ending else "game dealt"
    context.work.after_commit(partial(log.info, words, extra=fields))


def _kind(lobby: Lobby) -> str:
    if lobby.challenge:
        return "daily" if isinstance(lobby.challenge, Daily) else "ladder"
    kinds = {
        "alone": lobby.solo,
        "public": lobby.is_public,
        "group": lobby.place,
        "inline": lobby.inline_messages,
    }
    return next((kind for kind, fits in kinds.items() if fits), "invitation")
