"""Whether a lobby has anything to show in a pane, be that a chat's message or a page's sheet."""

from dataclasses import replace

from core.lobby import Lobby, Refused, Why
from tg_bot.actions.table import Action
from tg_bot.store.windows import Pane, Window


def window_for(action: Action, choice: str, reader: int) -> Window:
    """The one that its button opens."""
    assert action.opens
    try:
        return Window(reader, action.opens, about=int(choice or 0))
    except ValueError:
        raise Refused(Why.UNKNOWN_BUTTON) from None


def has_something_to_show(window: Window, lobby: Lobby) -> bool:
    match = lobby.under_way
    match window.pane:
        case Pane.REMOVAL:
            return lobby.member(window.about) is not None
        case Pane.LOBBY:
            return lobby.is_open
        case Pane.LOBBY_MENU:
            return bool(lobby.waiting) if match else lobby.is_open
        case Pane.START_QUESTION:
            return not match and (lobby.is_a_pair or (bool(lobby.newcomers) and not lobby.missing))
        case Pane.JOIN_PROMPT:
            return lobby.newcomer(window.about) is not None
        case Pane.END_QUESTION | Pane.BOARD | Pane.GAME_MENU:
            return match is not None
        case Pane.HAND:
            is_playing = match is not None and match.is_played_by(window.reader)
            return is_playing and not lobby.solo and lobby.awaited != window.reader
        case Pane.PAUSE:
            return bool(match and match.pause) and lobby.awaited != window.reader
    return True


def still_shown(window: Window, lobby: Lobby) -> Window | None:
    """The window, or the one that it falls back to."""
    if has_something_to_show(window, lobby):
        return window
    return replace(window, pane=Pane.PLAYERS, about=0) if window.pane is Pane.REMOVAL else None
