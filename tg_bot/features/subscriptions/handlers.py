"""🔔 and 🔕."""

from core.lobby import Refused, Why
from tg_bot.actions.buttons import Action
from tg_bot.chat.request import Request
from tg_bot.features.subscriptions import notifying
from tg_bot.screens.answers import Done


async def bell(request: Request) -> None:
    lobby, person, action = await request.lobby(), request.person, request.press.action
    if not lobby.place:
        raise Refused(Why.UNKNOWN_BUTTON)
    if not person.reachable:
        request.go_private(request.press)
        return
    chat, every_time = lobby.place.chat, action is Action.STANDING_BELL
    if every_time:
        await notifying.set_standing_bell(request.work, chat, person.id)
    else:
        # The lobby's button switches it over. A link only ever turns it on, and 🔕 off.
        wanted = action is Action.BELL and (None if request.incoming.query else True)
        if not await notifying.set_bell(request.work, chat, person.id, wanted):
            request.toast(Done.BELL_OFF)
            return
    request.toast(Done.BELL_EVERY_TIME if every_time else Done.BELL_ON)
    notifying.promise_to_ring(request.work, chat, lobby, person.player, every_time)
