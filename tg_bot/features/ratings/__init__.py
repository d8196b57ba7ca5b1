"""A group's ratings and its week, and a person's statistics and achievements."""

from tg_bot.actions.buttons import Open
from tg_bot.chat.commands import Command
from tg_bot.chat.panels import in_chat
from tg_bot.features import Feature
from tg_bot.features.ratings import counting, handlers

RATINGS = Feature(
    commands=[
        Command("top", lambda t: t("This group's ratings"), in_group=handlers.top),
        Command(
            "stats", lambda t: t("My games and achievements"), None, in_chat(handlers.statistics)
        ),
    ],
    actions={Open.STATS: handlers.statistics},
    on_page={Open.TOP: handlers.top_on_page},
    listeners=[counting.on_event],
)
