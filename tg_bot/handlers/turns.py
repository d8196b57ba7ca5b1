"""The buttons of a turn's message."""

from dataclasses import replace

from core import Card, Move
from core.lobby import Lobby, Refused, Why, playing
from tg_bot.announce.destinations import turn_post
from tg_bot.handlers.visit import Ask


async def pick_card(ask: Ask) -> None:
    card, lobby = _card(ask.press.choice), await _lobby(ask)
    await _save(ask, playing.choose(lobby, ask.person.id, ask.press.turn, card))


async def put_back(ask: Ask) -> None:
    await _save(ask, playing.choose(await _lobby(ask), ask.person.id, ask.press.turn, None))


async def move(ask: Ask) -> None:
    card, _, target = ask.press.choice.partition(".")
    if not target.isdigit():
        raise Refused(Why.UNKNOWN_BUTTON)
    move, lobby = Move(_card(card), int(target)), await _lobby(ask)
    await _save(ask, playing.play(lobby, ask.person.id, ask.press.turn, move, ask.now))


async def _lobby(ask: Ask) -> Lobby:
    lobby = await ask.current_lobby()
    if not lobby.match:
        raise Refused(Why.OUT_OF_DATE)
    # A real button from the future: Redis has lost moves in a failover, or been restored.
    from_the_future = ask.request.message and ask.press.turn > lobby.match.game.turns_taken
    if from_the_future and (awaited := turn_post(lobby)):
        ask.work.post(replace(awaited, repost=True))
    return lobby


async def _save(ask: Ask, lobby: Lobby) -> None:
    await ask.save(lobby, tapped=None if ask.request.in_group else ask.request.message)


def _card(name: str) -> Card:
    try:
        return Card(name)
    except ValueError:
        raise Refused(Why.UNKNOWN_BUTTON) from None
