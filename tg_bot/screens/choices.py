"""Questions about which lobby is meant."""

from collections.abc import Sequence

from core.lobby import LobbyView
from tg_bot.actions import settings, table
from tg_bot.actions.buttons import CHOSEN, Open
from tg_bot.content import Screen
from tg_bot.locales import Language
from tg_bot.screens import controls
from tg_bot.screens.layout import screen
from tg_bot.screens.names import name_of_its_game, short_names_of, title_of

_NAMED = 2
_SIGNS = {
    table.PAUSE.name: "⏸",
    table.RESUME.name: "▶️",
    Open.BOARD: "📋",
    table.LEAVE.name: "🚪",
    table.ASK_TO_END.name: "🏳",
    settings.OPEN.name: "⚙️",
}


def which_lobby(
    lobbies: Sequence[LobbyView], action: str, t: Language, in_group: bool = False
) -> Screen:
    rows = []
    for lobby, title in zip(lobbies, _titles(lobbies, t, in_group), strict=True):
        meant = table.RESUME.name if action == table.PAUSE.name and lobby.is_paused else action
        press = controls.press(lobby, meant, CHOSEN)
        rows.append([press.button(f"{_SIGNS[meant]} {title}")])
    return screen(t("Which game?"), rows=rows)


def same_friends_or_new(lobby: LobbyView, t: Language) -> Screen:
    label = "📋 " + t("Back to the game") if lobby.is_playing else "🔁 " + t("The same friends")
    same = controls.press(lobby, Open.FRIENDS, CHOSEN).button(label)
    new = controls.press(lobby, Open.NEW_FRIENDS, CHOSEN).button("💌 " + t("A new lobby"))
    return screen(t("Play with the same friends, or invite others?"), rows=[[same], [new]])


def _titles(lobbies: Sequence[LobbyView], t: Language, in_group: bool) -> list[str]:
    """Those that are alike are told apart by who is there, and failing that by a number."""
    if in_group:
        return [name_of_its_game(lobby, t) or t("The lobby") for lobby in lobbies]
    plain = [title_of(lobby, t) for lobby in lobbies]
    titles = [
        f"{title} ({_company(lobby, t)})" if plain.count(title) > 1 else title
        for lobby, title in zip(lobbies, plain, strict=True)
    ]
    return [
        f"{titles[: n + 1].count(title)}. {title}" if titles.count(title) > 1 else title
        for n, title in enumerate(titles)
    ]


def _company(lobby: LobbyView, t: Language) -> str:
    guests = [one for one in lobby.members if one.id != lobby.host] or lobby.members
    return ", ".join(short_names_of(guests, t)[:_NAMED])
