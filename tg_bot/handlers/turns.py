"""The buttons of a turn's message."""

from dataclasses import replace

from core import Card, Move
from core.lobby import Lobby, Refused, Why, playing
from tg_bot.announce.destinations import turn_post
from tg_bot.handlers.visit import Visit


async def pick_card(visit: Visit) -> None:
    card, lobby = _card(visit.press.choice), await _lobby(visit)
    await _save(visit, playing.choose(lobby, visit.person.id, visit.press.turn, card))


async def put_back(visit: Visit) -> None:
    await _save(visit, playing.choose(await _lobby(visit), visit.person.id, visit.press.turn, None))


async def move(visit: Visit) -> None:
    card, _, target = visit.press.choice.partition(".")
    if not target.isdigit():
        raise Refused(Why.UNKNOWN_BUTTON)
    move, lobby = Move(_card(card), int(target)), await _lobby(visit)
    await _save(visit, playing.play(lobby, visit.person.id, visit.press.turn, move, visit.now))


async def _lobby(visit: Visit) -> Lobby:
    lobby = await visit.current_lobby()
    if not lobby.match:
        raise Refused(Why.OUT_OF_DATE)
    # A real button from the future: Redis has lost moves in a failover, or been restored.
    from_the_future = visit.incoming.message and visit.press.turn > lobby.match.game.turns_taken
    if from_the_future and (awaited := turn_post(lobby)):
        visit.work.post(replace(awaited, repost=True))
    return lobby


async def _save(visit: Visit, lobby: Lobby) -> None:
    await visit.save(lobby, tapped=None if visit.incoming.in_group else visit.incoming.message)


def _card(name: str) -> Card:
    try:
        return Card(name)
    except ValueError:
        raise Refused(Why.UNKNOWN_BUTTON) from None
