"""/forgetme: asking, and then leaving no trace of a person."""

from tg_bot.actions.buttons import Open
from tg_bot.chat.commands import Command
from tg_bot.features import Feature
from tg_bot.features.privacy import handlers

PRIVACY = Feature(
    commands=[Command("forgetme", lambda t: t("Delete my data"), in_private=handlers.ask)],
    on_page={
        Open.ASK_TO_FORGET: handlers.ask_on_page,
        Open.FORGET: handlers.forget_on_page,
        Open.KEEP_ME: handlers.keep_me_on_page,
    },
    in_private={Open.FORGET: handlers.forget, Open.KEEP_ME: handlers.keep_me},
)
