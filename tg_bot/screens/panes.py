"""The screen of each pane that needs no game. A chat keeps it in a message, a page in a sheet."""

from collections.abc import Callable

from core.lobby import LobbyView
from tg_bot.content import Screen
from tg_bot.locales import Language
from tg_bot.screens import settings
from tg_bot.screens.lobby import ask_to_start
from tg_bot.store.windows import THE_GROUP, Pane, Window

_OF_THE_LOBBY_ALONE: dict[Pane, Callable[[LobbyView, Language], Screen]] = {
    Pane.SETTINGS: settings.settings_screen,
    Pane.PACE: settings.pace_screen,
    Pane.MORE_SETTINGS: settings.more_settings,
    Pane.GROUP: settings.group_settings_screen,
    Pane.GROUP_PACE: settings.group_pace_screen,
    Pane.MORE_GROUP_SETTINGS: settings.more_group_settings,
    Pane.LANGUAGES: settings.lobby_languages,
    Pane.START_QUESTION: ask_to_start,
}
SHARED = frozenset({*_OF_THE_LOBBY_ALONE, Pane.PLAYERS, Pane.REMOVAL})


def pane_screen(window: Window, lobby: LobbyView, t: Language) -> Screen:
    if window.pane is Pane.PLAYERS:
        return settings.players_screen(lobby, _opened_by(window, lobby), window.about, t)
    if window.pane is Pane.REMOVAL:
        player = next(one for one in lobby.members if one.id == window.about)
        return settings.ask_to_remove(lobby, player, t)
    return _OF_THE_LOBBY_ALONE[window.pane](lobby, t)


def _opened_by(window: Window, lobby: LobbyView) -> int | None:
    if window.reader != THE_GROUP:
        return window.reader
    return None if window.is_admin else lobby.host
