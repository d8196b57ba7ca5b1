"""Buttons that stand on more than one screen."""

from core.lobby import LobbyView, MatchView
from tg_bot.actions.buttons import (
    AS_CUP,
    AS_PICTURES,
    AS_TEXT,
    Action,
    Press,
    chat_link,
    group_link,
)
from tg_bot.content import Button
from tg_bot.locales import Language


def press(lobby: LobbyView, action: Action, choice: object = "", turn: int = 0) -> Press:
    return Press(action, lobby.id, lobby.games, turn, str(choice))


def new_game(t: Language) -> Button:
    return Press(Action.NEW_GAME).button("🎲 " + t("New game"), "primary")


def how_to_play(t: Language, lobby: LobbyView | None = None) -> Button:
    return Press(Action.RULES, lobby.id if lobby else "").button("📖 " + t("How to play"))


def solo(t: Language) -> Button:
    return Press(Action.SOLO).button("🤖 " + t("Play against computers"), "primary")


def daily(t: Language) -> Button:
    return Press(Action.DAILY).button("📅 " + t("Today's deal"))


def ladder(t: Language) -> Button:
    return Press(Action.LADDER).button("🪜 " + t("The ladder"))


def challenges(t: Language) -> list[Button]:
    return [daily(t), ladder(t)]


def join(lobby: LobbyView, t: Language) -> Button:
    return press(lobby, Action.JOIN).button("✋ " + t("Join"), "primary")


def leave(lobby: LobbyView, t: Language) -> Button:
    return press(lobby, Action.LEAVE).button("🚪 " + t("Leave"))


def add_computer(lobby: LobbyView, t: Language) -> Button:
    return press(lobby, Action.ADD_COMPUTER).button("🤖 " + t("Add computer"))


def settings(lobby: LobbyView, t: Language) -> Button:
    return press(lobby, Action.SETTINGS).button("⚙️ " + t("Settings"))


def take_crown(lobby: LobbyView, t: Language) -> Button | None:
    button = press(lobby, Action.TAKE_CROWN).button("👑 " + t("Become the host"))
    return button if lobby.successors else None


def start(lobby: LobbyView, t: Language) -> Button:
    return press(lobby, Action.START).button(
        "▶️ " + t("Start"), None if lobby.missing else "success"
    )


def start_another(lobby: LobbyView, t: Language) -> Button:
    another = press(lobby, Action.START_ANOTHER, turn=lobby.deals)
    return another.button("▶️ " + t("Start another game"), "success")


def split(lobby: LobbyView, t: Language, action: Action = Action.SPLIT) -> Button | None:
    label = f"👥 {t('Everyone plays')}: {' + '.join(map(str, lobby.split))}"
    return press(lobby, action, turn=lobby.deals).button(label) if lobby.split else None


def cup(lobby: LobbyView, t: Language, action: Action = Action.SPLIT) -> Button | None:
    button = press(lobby, action, AS_CUP, lobby.deals).button("🏆 " + t("Play for a cup"))
    return button if lobby.split and not lobby.is_playing_for_a_cup else None


def ready(lobby: LobbyView, t: Language) -> Button:
    # With `deals`, no two rematches have the same button.
    return press(lobby, Action.READY, turn=lobby.deals).button("👍 " + t("I'm ready"), "success")


def more_time(lobby: LobbyView, t: Language) -> Button | None:
    if lobby.solo or not (lobby.is_open and lobby.settings.countdown):
        return None
    label = t("More time") if lobby.self_start else t("Count down again")
    return press(lobby, Action.MORE_TIME).button("⏱ " + label)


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
