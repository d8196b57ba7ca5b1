"""Buttons that stand on more than one screen, besides those of `actions.table`."""

from dataclasses import replace

from core.lobby import LobbyView, MatchView
from tg_bot.actions import table
from tg_bot.actions.buttons import Open, Press, chat_link, group_link
from tg_bot.content import Button, Links
from tg_bot.locales import Language


def press(lobby: LobbyView, action: str, choice: str = "") -> Press:
    return Press(action, lobby.id, lobby.games, choice=choice)


def new_game(t: Language) -> Button:
    return Press(Open.NEW_GAME).button("🎲 " + t("New game"), "primary")


def how_to_play(t: Language, lobby: LobbyView | None = None) -> Button:
    return Press(Open.RULES, lobby.id if lobby else "").button("📖 " + t("How to play"))


def solo(t: Language) -> Button:
    return Press(Open.SOLO).button("🤖 " + t("Play against computers"), "primary")


def anyone(links: Links, t: Language) -> Button | None:
    button = Press(Open.ANYONE).button("🌍 " + t("Play with anyone"))
    return button if links.has_public_tables else None


def daily(t: Language) -> Button:
    return Press(Open.DAILY).button("📅 " + t("Today's deal"))


def ladder(t: Language) -> Button:
    return Press(Open.LADDER).button("🪜 " + t("The ladder"))


def challenges(t: Language) -> list[Button]:
    return [daily(t), ladder(t)]


def subscribe(lobby: LobbyView, t: Language) -> Button:
    return press(lobby, Open.SUBSCRIPTION).button("🔔 " + t("Call me for the next game"))


def play_in_chat(bot: str, t: Language) -> Button:
    return Button("🃏 " + t("Play in the chat"), url=chat_link(bot), style="primary")


def board(lobby: str, game: int, t: Language) -> Button:
    return Press(Open.BOARD, lobby, game).button("📋 " + t("Board"))


def to_the_group(lobby: LobbyView, t: Language, message: int | None = None) -> Button | None:
    link = lobby.place and group_link(lobby.place, message)
    return Button("💬 " + t("To the group"), url=link) if link else None


def allow_writing(t: Language) -> Button:
    return Press(Open.WRITE_ACCESS).button("🔔 " + t("Let the bot write to me"), "primary")


def delete_my_data(t: Language) -> Button:
    return Press(Open.ASK_TO_FORGET).button("🗑 " + t("Delete my data"))


def operators_links(links: Links, t: Language) -> list[Button]:
    urls = {"🔒 " + t("Privacy policy"): links.privacy_url, "🛟 " + t("Support"): links.support_url}
    return [Button(label, url=url) for label, url in urls.items() if url]


def pause_or_resume(match: MatchView, t: Language) -> Button:
    return (table.RESUME if match.pause else table.PAUSE).button(match.lobby, t)


def helicopter(match: MatchView, t: Language) -> Button | None:
    """With the votes so far."""
    if not (poll := match.helicopter_poll):
        return None
    call = table.HELICOPTER.button(match.lobby, t)
    label = f"{call.text} · {poll.votes}/{poll.needed}"
    return replace(call, text=label, style="primary" if match.asks_for_helicopter else None)
