"""The ladder: steps against ever harder computers, each opened by winning the one below."""

from tg_bot.actions.buttons import Open
from tg_bot.chat.commands import Command
from tg_bot.chat.panels import in_chat
from tg_bot.features import Feature
from tg_bot.features.ladder import handlers, panels

LADDER = Feature(
    commands=[
        Command("ladder", lambda t: t("Ever harder computers"), in_private=in_chat(handlers.show))
    ],
    actions={Open.LADDER: handlers.show, panels.CLIMB: handlers.climb},
    listeners=[handlers.on_event],
    epilogues=[panels.epilogue],
)
