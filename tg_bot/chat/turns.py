"""The buttons of a turn's message."""

from core import Card, Move
from core.lobby import Lobby, Refused, Why, intents
from tg_bot.chat import showing
from tg_bot.chat.request import Request
from tg_bot.screens.answers import Done


async def pick_card(request: Request) -> None:
    await _perform(request, intents.Choose(request.press.turn, _card(request.press.choice)))


async def put_back(request: Request) -> None:
    await _perform(request, intents.Choose(request.press.turn, None))


async def move(request: Request) -> None:
    card, _, target = request.press.choice.partition(".")
    if not target.isdigit():
        raise Refused(Why.UNKNOWN_BUTTON)
    lobby = await _perform(
        request, intents.Play(request.press.turn, Move(_card(card), int(target)))
    )
    if lobby.place and lobby.match and request.press.turn >= len(lobby.match.seats):
        request.toast(Done.MOVED)  # any turn but the first may be cleared away with the spent ones


async def repeat_turn_if_set_back(request: Request) -> None:
    """A real button from the future: Redis has lost moves in a failover, or been restored."""
    press, lobby = request.press, await request.load(request.press.lobby)
    is_this_game = lobby and lobby.match and lobby.games == press.game
    if lobby and is_this_game and press.turn > lobby.running.turn_number:
        showing.repeat_turn(request, lobby)


async def reuse_solo_message(request: Request) -> bool:
    """After a stale tap: a solo game's message has moved on, and must keep its new buttons."""
    lobby, message = await request.load(request.press.lobby), request.incoming.message
    if lobby and lobby.solo and message and lobby.games == request.press.game:
        showing.show_solo_game_in(request, lobby, message)
    return bool(lobby and lobby.solo)


async def _perform(request: Request, intent: intents.Playing) -> Lobby:
    lobby = await request.lobby()
    if not lobby.match:
        raise Refused(Why.OUT_OF_DATE)
    return await request.perform(lobby, intent)


def _card(name: str) -> Card:
    try:
        return Card(name)
    except ValueError:
        raise Refused(Why.UNKNOWN_BUTTON) from None
