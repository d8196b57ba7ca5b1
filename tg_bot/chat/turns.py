"""The buttons of a turn's message."""

from core.lobby import Refused, Why
from tg_bot.actions.offers import action_of
from tg_bot.actions.table import MOVE
from tg_bot.chat import showing
from tg_bot.chat.request import Request


async def play(request: Request) -> None:
    """A card, a target, or ↩️."""
    lobby, action = await request.lobby(), action_of(request.press)
    if not (lobby.match and action):
        raise Refused(Why.OUT_OF_DATE)
    lobby = await request.perform(action, lobby)
    # Any turn but the first may be cleared away with the spent ones.
    if (
        action is MOVE
        and lobby.place
        and lobby.match
        and request.press.turn >= len(lobby.match.seats)
    ):
        request.toast(request.own_t("Your move is made."))


async def repeat_turn_if_set_back(request: Request) -> None:
    """A real button from the future: Redis has lost moves in a failover, or been restored."""
    press, lobby = request.press, await request.context.load(request.press.lobby)
    is_this_game = lobby and lobby.match and lobby.games == press.game
    if lobby and is_this_game and press.turn > lobby.running.turn_number:
        showing.repeat_turn(request.context, lobby)


async def reuse_solo_message(request: Request) -> bool:
    """After a stale tap: a solo game's message has moved on, and must keep its new buttons."""
    lobby, message = await request.context.load(request.press.lobby), request.incoming.message
    if lobby and lobby.solo and message and lobby.games == request.press.game:
        showing.show_solo_game_in(request.context, lobby, message)
    return bool(lobby and lobby.solo)
