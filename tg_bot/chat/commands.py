"""Commands: the handler of each in each kind of chat, and its line in the menu and in /help."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tg_bot.actions.buttons import Open
from tg_bot.actions.settings import OPEN as SETTINGS
from tg_bot.actions.table import ASK_TO_END, LEAVE, PAUSE
from tg_bot.chat import during_game, information, lobbies, settings
from tg_bot.chat.request import Handler, Request
from tg_bot.chat.which_game import in_own_game, in_which_game
from tg_bot.locales import Language
from tg_bot.screens import greetings


@dataclass(frozen=True, slots=True)
class Command:
    """With no handler for a kind of chat, it says there where it works."""

    name: str
    meaning: Callable[[Language], str] | None  # None for another name of a listed command
    in_group: Handler | None = None
    in_private: Handler | None = None


def _about_a_game(button: str, handler: Handler, or_lobby: bool = False) -> tuple[Handler, Handler]:
    return in_own_game(button, handler), in_which_game(button, handler, or_lobby)


# In the order of the menus. A name has two rows where it means two things.
_PLAYING = (
    Command("start", lambda t: t("The main menu"), in_private=information.start),
    Command("start", None, in_group=information.start_in_group),
    Command("newgame", lambda t: t("Gather a game"), in_group=lobbies.new_game),
    Command("newgame", None, in_private=information.menu),
    Command(
        "play", lambda t: t("Play against computers or invite friends"), in_private=information.menu
    ),
    Command("play", None, in_group=lobbies.new_game),
    Command("join", lambda t: t("Take a seat"), in_group=lobbies.join),
    Command("hand", lambda t: t("Show my cards"), in_private=information.hands),
    Command(
        "leave",
        lambda t: t("Give up your seat"),
        *_about_a_game(LEAVE.name, lobbies.leave, or_lobby=True),
    ),
    Command(
        "board",
        lambda t: t("Bring the board to the bottom"),
        *_about_a_game(Open.BOARD, during_game.board, or_lobby=True),
    ),
    Command(
        "pause",
        lambda t: t("Pause or resume the game"),
        *_about_a_game(PAUSE.name, during_game.pause_or_resume),
    ),
    Command(
        "settings",
        lambda t: t("Pace, house rules and players"),
        *_about_a_game(SETTINGS.name, settings.open_panel, or_lobby=True),
    ),
    Command(
        "endgame",
        lambda t: t("End the game"),
        *_about_a_game(ASK_TO_END.name, during_game.ask_to_end),
    ),
)


class Commands:
    def __init__(self, of_features: Sequence[Command]) -> None:
        self._rows = (
            *_PLAYING,
            *of_features,
            Command("rules", lambda t: t("How to play"), information.rules, information.rules),
            Command("help", lambda t: t("What I can do"), self._help, self._help),
        )

    def handler(self, name: str | None, in_group: bool) -> Handler | None:
        """In a group, an unknown command may be another bot's."""
        if not (rows := [row for row in self._rows if row.name == name]):
            return None if in_group else information.not_understood
        elsewhere = information.only_in_private if in_group else information.only_in_group
        return next(filter(None, (_handler(row, in_group) for row in rows)), elsewhere)

    def menu(self, in_group: bool, t: Language) -> dict[str, str]:
        """Each name with its meaning."""
        rows = (row for row in self._rows if _handler(row, in_group))
        return {row.name: row.meaning(t) for row in rows if row.meaning}

    async def _help(self, request: Request) -> None:
        in_group, t = request.incoming.in_group, request.t
        listed = greetings.command_list(
            self.menu(in_group, t), in_group, request.context.setup.links, t
        )
        request.reply("help", listed)


def _handler(row: Command, in_group: bool) -> Handler | None:
    return row.in_group if in_group else row.in_private
