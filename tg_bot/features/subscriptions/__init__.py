"""🔔: a private message when a group gathers, once or, for a standing subscriber, every time."""

from tg_bot.actions.buttons import Open
from tg_bot.features import Feature
from tg_bot.features.subscriptions import handlers, notifying, panels

_BUTTONS = (Open.SUBSCRIPTION, panels.STANDING, panels.OFF)

SUBSCRIPTIONS = Feature(
    on_page=dict.fromkeys(_BUTTONS, handlers.subscribe_on_page),
    in_group=dict.fromkeys(_BUTTONS, handlers.subscribe),
    in_private=dict.fromkeys(_BUTTONS, handlers.subscribe),
    timers={notifying.TIMER: notifying.call_more},
    reactions=[notifying.call_subscribers],
    listeners=[handlers.on_event],
)
