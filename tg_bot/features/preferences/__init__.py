"""A person's own choices: their language, and turns as pictures or as text."""

from tg_bot.actions.buttons import Open
from tg_bot.chat.commands import Command
from tg_bot.chat.panels import in_chat
from tg_bot.chat.settings import offer_languages
from tg_bot.features import Feature
from tg_bot.features.preferences.panels import language, turn_style

PREFERENCES = Feature(
    commands=[
        Command("language", lambda t: t("Choose a language"), offer_languages, in_chat(language)),
        Command("turns", lambda t: t("Turns as pictures or as text"), None, in_chat(turn_style)),
    ],
    actions={Open.LANGUAGE: language, Open.TURN_STYLE: turn_style},
)
