"""Buttons that stand on more than one screen."""

from core.lobby import LobbyView, MatchView
from tg_bot.content import Button
from tg_bot.locales import Language
from tg_bot.screens.buttons import AS_PICTURES, AS_TEXT, Action, Press, chat_link, group_link


def press(lobby: LobbyView, action: Action, choice: object = "", turn: int = 0) -> Press:
    return Press(action, lobby.id, lobby.games, turn, str(choice))


def new_game(t: Language) -> Button:
    return Press(Action.NEW_GAME).button("🎲 " + t("New game"), "primary")


def how_to_play(t: Language, lobby: LobbyView | None = None) -> Button:
    return Press(Action.RULES, lobby.id if lobby else "").button("📖 " + t("How to play"))


def solo(t: Language) -> Button:
    return Press(Action.SOLO).button("🤖 " + t("Play against computers"), "primary")


def join(lobby: LobbyView, t: Language) -> Button:
    return press(lobby, Action.JOIN).button("✋ " + t("Join"), "primary")


def leave(lobby: LobbyView, t: Language) -> Button:
    return press(lobby, Action.LEAVE).button("🚪 " + t("Leave"))


def add_computer(lobby: LobbyView, t: Language) -> Button:
    return press(lobby, Action.ADD_COMPUTER).button("🤖 " + t("Add computer"))


def settings(lobby: LobbyView, t: Language) -> Button:
    return press(lobby, Action.SETTINGS).button("⚙️ " + t("Settings"))


def start(lobby: LobbyView, t: Language) -> Button:
    return press(lobby, Action.START).button(
        "▶️ " + t("Start"), None if lobby.missing else "success"
    )


def play(bot: str, t: Language) -> Button:
    return Button("🃏 " + t("Play"), url=chat_link(bot), style="primary")


def board(lobby: str, game: int, t: Language) -> Button:
    return Press(Action.BOARD, lobby, game).button("📋 " + t("Board"))


def to_the_group(lobby: LobbyView, t: Language, message: int | None = None) -> Button | None:
    link = lobby.place and group_link(lobby.place, message)
    return Button("💬 " + t("To the group"), url=link) if link else None


def turn_style(as_text: bool, t: Language) -> Button:
    label = "📝 " + t("Turns as text") if as_text else "🖼 " + t("Turns as pictures")
    return Press(Action.TURN_STYLE, choice=AS_TEXT if as_text else AS_PICTURES).button(label)


def end(lobby: LobbyView, t: Language) -> Button:
    return press(lobby, Action.ASK_TO_END).button("🏳 " + t("End the game"))


def come_back(lobby: LobbyView, t: Language) -> Button:
    return press(lobby, Action.COME_BACK).button("🙋 " + t("I'm back"), "success")


def pause_or_resume(match: MatchView, t: Language) -> Button:
    if match.pause:
        return press(match.lobby, Action.RESUME).button("▶️ " + t("Resume"), "success")
    return press(match.lobby, Action.PAUSE).button("⏸ " + t("Pause"))


def helicopter(match: MatchView, t: Language) -> Button | None:
    poll = match.helicopter_poll
    if not poll:
        return None
    label = f"🚁 {t('Call the helicopter')} · {poll.votes}/{poll.needed}"
    return press(match.lobby, Action.HELICOPTER).button(
        label, "primary" if match.asks_for_helicopter else None
    )
