"""/privacy tells what is kept, and /forgetme asks and then leaves no trace of a person."""

from tg_bot.actions.buttons import Open
from tg_bot.chat.commands import Command
from tg_bot.chat.panels import in_chat
from tg_bot.features import Feature
from tg_bot.features.privacy import handlers, policy

PRIVACY = Feature(
    commands=[
        Command(
            "privacy",
            lambda t: t("What I keep about you"),
            policy.show_in_group,
            in_chat(policy.show),
        ),
        Command("forgetme", lambda t: t("Delete my data"), in_private=handlers.ask),
    ],
    actions={Open.PRIVACY: policy.show},
    on_page={
        Open.ASK_TO_FORGET: handlers.ask_on_page,
        Open.FORGET: handlers.forget_on_page,
        Open.KEEP_ME: handlers.keep_me_on_page,
    },
    in_private={
        Open.ASK_TO_FORGET: handlers.ask,
        Open.FORGET: handlers.forget,
        Open.KEEP_ME: handlers.keep_me,
    },
)
