"""Every command: its handler in each kind of chat, and its line in the menu and in /help."""

from collections.abc import Callable
from dataclasses import dataclass

from tg_bot.actions.buttons import Action
from tg_bot.chat import during_game, information, lobbies, personal, settings
from tg_bot.chat.personal import in_which_game
from tg_bot.chat.request import Handler, Request
from tg_bot.chat.which_game import in_own_game
from tg_bot.content import Screen
from tg_bot.features.daily import handlers as daily
from tg_bot.features.privacy import handlers as privacy
from tg_bot.locales import Language
from tg_bot.screens import greetings


@dataclass(frozen=True, slots=True)
class Command:
    """With no handler for a kind of chat, it says there where it works."""

    name: str
    meaning: Callable[[Language], str] | None  # None for another name of a listed command
    in_group: Handler | None = None
    in_private: Handler | None = None


async def help(request: Request) -> None:
    request.reply("help", help_screen(request.incoming.in_group, request.setup.bot, request.t))


# In the order of the menus. A name has two rows where it means two things.
COMMANDS = (
    Command("start", lambda t: t("The main menu"), in_private=personal.start),
    Command("start", None, in_group=information.start_in_group),
    Command("newgame", lambda t: t("Gather a game"), in_group=lobbies.new_game),
    Command("newgame", None, in_private=personal.menu),
    Command(
        "play", lambda t: t("Play against computers or invite friends"), in_private=personal.menu
    ),
    Command("play", None, in_group=lobbies.new_game),
    Command("join", lambda t: t("Take a seat"), in_group=lobbies.join),
    Command("hand", lambda t: t("Show my cards"), in_private=personal.hands),
    Command(
        "leave",
        lambda t: t("Give up your seat"),
        in_group=in_own_game(Action.LEAVE, lobbies.leave),
        in_private=in_which_game(Action.LEAVE, lobbies.leave, or_lobby=True),
    ),
    Command(
        "board",
        lambda t: t("Bring the board to the bottom"),
        in_group=in_own_game(Action.BOARD, during_game.board),
        in_private=in_which_game(Action.BOARD, during_game.board, or_lobby=True),
    ),
    Command(
        "pause",
        lambda t: t("Pause or resume the game"),
        in_group=in_own_game(Action.PAUSE, during_game.pause_or_resume),
        in_private=in_which_game(Action.PAUSE, during_game.pause_or_resume),
    ),
    Command(
        "settings",
        lambda t: t("Pace, house rules and players"),
        in_group=in_own_game(Action.SETTINGS, settings.open_panel),
        in_private=in_which_game(Action.SETTINGS, settings.open_panel, or_lobby=True),
    ),
    Command(
        "endgame",
        lambda t: t("End the game"),
        in_group=in_own_game(Action.ASK_TO_END, during_game.ask_to_end),
        in_private=in_which_game(Action.ASK_TO_END, during_game.ask_to_end),
    ),
    Command("daily", lambda t: t("Today's deal"), daily.rank_the_group, daily.show_daily),
    Command("ladder", lambda t: t("Ever harder computers"), in_private=daily.show_ladder),
    Command("top", lambda t: t("This group's ratings"), in_group=information.top),
    Command("stats", lambda t: t("My games and achievements"), in_private=personal.statistics),
    Command(
        "language",
        lambda t: t("Choose a language"),
        in_group=settings.offer_languages,
        in_private=personal.offer_languages,
    ),
    Command(
        "turns", lambda t: t("Turns as pictures or as text"), in_private=personal.offer_turn_styles
    ),
    Command("forgetme", lambda t: t("Delete my data"), in_private=privacy.ask_to_forget),
    Command("rules", lambda t: t("How to play"), information.rules, information.rules),
    Command("help", lambda t: t("What I can do"), help, help),
)


def handlers(in_group: bool) -> dict[str, Handler]:
    elsewhere = information.only_in_private if in_group else information.only_in_group
    served = {row.name: handler for row in COMMANDS if (handler := _handler(row, in_group))}
    return {row.name: served.get(row.name, elsewhere) for row in COMMANDS}


def commands(in_group: bool, t: Language) -> dict[str, str]:
    """The menu: each name with its meaning."""
    return {row.name: row.meaning(t) for row in COMMANDS if row.meaning and _handler(row, in_group)}


def help_screen(in_group: bool, bot: str, t: Language) -> Screen:
    return greetings.command_list(commands(in_group, t), in_group, bot, t)


def _handler(row: Command, in_group: bool) -> Handler | None:
    return row.in_group if in_group else row.in_private
