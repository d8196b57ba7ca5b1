"""What people have asked to see of a lobby. It is kept beside the lobby, so that it can follow."""

from dataclasses import dataclass
from enum import StrEnum

from tg_bot.store.formats import ONLY_ADDED_TO, Kind

THE_GROUP = 0  # stands for the lobby's group, whose id can change
CHOICE_SLOT = "which"  # one for a chat, since its question is about several lobbies


class Pane(StrEnum):
    """What a window shows. The values are stored, so they never change."""

    LOBBY = "lobby"
    SETTINGS = "settings"
    LANGUAGES = "languages"
    REMOVAL = "removal"
    START_QUESTION = "start?"
    END_QUESTION = "end?"
    JOIN_PROMPT = "join"
    BOARD = "board"
    HAND = "hand"
    PAUSE = "pause"
    CHOICE = "choice"  # between this lobby and others
    GROUP = "group"  # the group's own settings
    PACE = "pace"
    PLAYERS = "players"
    MORE_SETTINGS = "more settings"
    GROUP_PACE = "group's pace"
    MORE_GROUP_SETTINGS = "more group settings"
    LOBBY_MENU = "lobby's menu"  # what lies behind ⋯
    GAME_MENU = "game's menu"

    @property
    def purpose(self) -> str:
        """Panes with the same purpose take turns in one message."""
        return _PURPOSES.get(self, self.value)


LOBBY_SETTINGS = (
    *(Pane.SETTINGS, Pane.PACE, Pane.PLAYERS, Pane.MORE_SETTINGS),
    *(Pane.LANGUAGES, Pane.REMOVAL),
)
GROUP_SETTINGS = (Pane.GROUP, Pane.GROUP_PACE, Pane.MORE_GROUP_SETTINGS)
_PURPOSES = {
    **dict.fromkeys((*LOBBY_SETTINGS, *GROUP_SETTINGS), "settings"),
    Pane.LOBBY_MENU: "menu",
    Pane.GAME_MENU: "menu",
    Pane.START_QUESTION: "question",
    Pane.END_QUESTION: "question",
}


@dataclass(frozen=True, slots=True)
class Window:
    reader: int  # a person, for their private chat, or `THE_GROUP`
    pane: Pane
    about: int = 0  # a player, or a page of the players
    language: str = "en"  # of a reader whom the lobby does not know
    is_admin: bool = False  # of the lobby's group, when they opened it

    @property
    def spot(self) -> tuple[int, str]:
        """Only one window is open in each."""
        return self.reader, self.pane.purpose


Windows = tuple[Window, ...]

WINDOWS: Kind[Windows] = Kind(
    "windows",
    Windows,
    migrations=ONLY_ADDED_TO,
)
