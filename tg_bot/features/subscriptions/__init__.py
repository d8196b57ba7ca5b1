"""🔔: a private message when a group gathers, once or, for a standing subscriber, every time."""

from tg_bot.actions.buttons import Open
from tg_bot.chat.request import Handler
from tg_bot.features import Feature
from tg_bot.features.subscriptions import handlers, notifying, panels

_BUTTONS: dict[str, Handler] = dict.fromkeys(
    (Open.SUBSCRIPTION, panels.STANDING, panels.OFF), handlers.subscribe
)

SUBSCRIPTIONS = Feature(
    in_group=_BUTTONS,
    in_private=_BUTTONS,
    timers={notifying.TIMER: notifying.call_more},
    reactions=[notifying.call_subscribers],
    listeners=[handlers.on_event],
)
