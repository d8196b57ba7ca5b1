"""The buttons of a turn's message."""

from core import Card, Move
from core.lobby import Refused, Why, intents
from tg_bot.handlers.visit import Visit
from tg_bot.service import showing


async def pick_card(visit: Visit) -> None:
    await _perform(visit, intents.Choose(visit.press.turn, _card(visit.press.choice)))


async def put_back(visit: Visit) -> None:
    await _perform(visit, intents.Choose(visit.press.turn, None))


async def move(visit: Visit) -> None:
    card, _, target = visit.press.choice.partition(".")
    if not target.isdigit():
        raise Refused(Why.UNKNOWN_BUTTON)
    await _perform(visit, intents.Play(visit.press.turn, Move(_card(card), int(target))))


async def repeat_turn_if_set_back(visit: Visit) -> None:
    """A real button from the future: Redis has lost moves in a failover, or been restored."""
    press, lobby = visit.press, await visit.load(visit.press.lobby)
    is_this_game = lobby and lobby.match and lobby.games == press.game
    if lobby and is_this_game and press.turn > lobby.running.turn_number:
        showing.repeat_turn(visit, lobby)


async def _perform(visit: Visit, intent: intents.Playing) -> None:
    lobby = await visit.lobby()
    if not lobby.match:
        raise Refused(Why.OUT_OF_DATE)
    await visit.perform(lobby, intent)


def _card(name: str) -> Card:
    try:
        return Card(name)
    except ValueError:
        raise Refused(Why.UNKNOWN_BUTTON) from None
