"""Questions to one person: which lobby, language or style, and to forget."""

from collections.abc import Sequence
from dataclasses import replace

from core.lobby import LobbyView
from tg_bot.actions.buttons import CHOSEN, Action, Press
from tg_bot.content import Screen
from tg_bot.locales import Language
from tg_bot.screens import controls
from tg_bot.screens.layout import screen
from tg_bot.screens.names import name_of_its_game, short_names_of, title_of
from tg_bot.screens.settings import language_rows, ticked

_NAMED = 2
_SIGNS = {
    Action.PAUSE: "⏸",
    Action.RESUME: "▶️",
    Action.BOARD: "📋",
    Action.LEAVE: "🚪",
    Action.ASK_TO_END: "🏳",
    Action.SETTINGS: "⚙️",
}


def which_lobby(
    lobbies: Sequence[LobbyView], action: Action, t: Language, in_group: bool = False
) -> Screen:
    rows = []
    for lobby, title in zip(lobbies, _titles(lobbies, t, in_group), strict=True):
        meant = Action.RESUME if action is Action.PAUSE and lobby.is_paused else action
        press = controls.press(lobby, meant, CHOSEN)
        rows.append([press.button(f"{_SIGNS[meant]} {title}")])
    return screen(t("Which game?"), rows=rows)


def same_friends_or_new(lobby: LobbyView, t: Language) -> Screen:
    if lobby.is_playing:
        same = controls.press(lobby, Action.BOARD, CHOSEN).button("📋 " + t("Back to the game"))
    else:
        same = controls.press(lobby, Action.REMATCH, CHOSEN).button("🔁 " + t("The same friends"))
    new = controls.press(lobby, Action.NEW_FRIENDS, CHOSEN).button("💌 " + t("A new lobby"))
    return screen(t("Play with the same friends, or invite others?"), rows=[[same], [new]])


def languages(t: Language) -> Screen:
    rows = language_rows(Press(Action.LANGUAGE), t.code)
    return screen("🌐 " + t("Which language shall I speak with you?"), rows=rows)


def turn_styles(as_text: bool, t: Language) -> Screen:
    buttons = {style: controls.turn_style(style, t) for style in (False, True)}
    return screen(
        t("How shall I show you your turns? Text suits a screen reader or a slow connection."),
        rows=[
            [replace(one, text=ticked(one.text, style == as_text))]
            for style, one in buttons.items()
        ],
    )


def ask_to_forget(t: Language) -> Screen:
    yes = Press(Action.FORGET).button("🗑 " + t("Yes, forget me"), "danger")
    return screen(
        t("Forget your name, statistics, ratings and 🔔 everywhere? This cannot be undone."),
        t("Your streak of daily deals and your place on the ladder go too."),
        t(
            "If you have tried today's deal, a nameless mark stays until the next one, "
            "so that another try is only practice."
        ),
        t("You leave your games, and the others play on."),
        rows=[[yes, Press(Action.KEEP_ME).button("↩️ " + t("No"))]],
    )


def forgotten(t: Language) -> Screen:
    return screen("👋 " + t("Done: I have forgotten you. Send /start if you want to play again."))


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
