"""The buttons of a turn's message."""

from core import Card, Move
from core.lobby import Lobby, Refused, Why, intents
from tg_bot.chat import showing
from tg_bot.chat.request import Visit
from tg_bot.screens.answers import Done


async def pick_card(visit: Visit) -> None:
    await _perform(visit, intents.Choose(visit.press.turn, _card(visit.press.choice)))


async def put_back(visit: Visit) -> None:
    await _perform(visit, intents.Choose(visit.press.turn, None))


async def move(visit: Visit) -> None:
    card, _, target = visit.press.choice.partition(".")
    if not target.isdigit():
        raise Refused(Why.UNKNOWN_BUTTON)
    lobby = await _perform(visit, intents.Play(visit.press.turn, Move(_card(card), int(target))))
    if lobby.place and lobby.match and visit.press.turn >= len(lobby.match.seats):
        visit.toast(Done.MOVED)  # any turn but the first may be cleared away with the spent ones


async def repeat_turn_if_set_back(visit: Visit) -> None:
    """A real button from the future: Redis has lost moves in a failover, or been restored."""
    press, lobby = visit.press, await visit.load(visit.press.lobby)
    is_this_game = lobby and lobby.match and lobby.games == press.game
    if lobby and is_this_game and press.turn > lobby.running.turn_number:
        showing.repeat_turn(visit, lobby)


async def reuse_solo_message(visit: Visit) -> bool:
    """After a stale tap: a solo game's message has moved on, and must keep its new buttons."""
    lobby, message = await visit.load(visit.press.lobby), visit.incoming.message
    if lobby and lobby.solo and message and lobby.games == visit.press.game:
        showing.show_solo_game_in(visit, lobby, message)
    return bool(lobby and lobby.solo)


async def _perform(visit: Visit, intent: intents.Playing) -> Lobby:
    lobby = await visit.lobby()
    if not lobby.match:
        raise Refused(Why.OUT_OF_DATE)
    return await visit.perform(lobby, intent)


def _card(name: str) -> Card:
    try:
        return Card(name)
    except ValueError:
        raise Refused(Why.UNKNOWN_BUTTON) from None
