"""🎮, and the links behind it. They live on in chats, so nothing here changes."""

import re
from dataclasses import replace

from core.lobby import LobbyView
from tg_bot.actions.buttons import chat_link
from tg_bot.actions.panels import Panel
from tg_bot.content import AppAddress, Button, Links, Screen
from tg_bot.locales import Language
from tg_bot.screens.layout import screen
from tg_bot.store.codes import game_code

CODE_PATTERN = "[A-Za-z0-9_-]{16}"
REPLAY = "r"  # after a code, it has the page step through that game

_PAYLOAD = re.compile(f"app_({CODE_PATTERN}{REPLAY}?)")


def watch_link(app: AppAddress, bot: str, code: str) -> str:
    """Without a main Mini App it leads to the private chat, and `way_in` from there."""
    query = f"startapp={code}" if app.is_main else f"start=app_{code}"
    return f"{chat_link(bot)}?{query}"


def code_in(payload: str) -> str | None:
    link = _PAYLOAD.fullmatch(payload)
    return link[1] if link else None


def app_button(app: AppAddress, bot: str, code: str, in_group: bool, t: Language) -> Button:
    is_live = re.fullmatch(CODE_PATTERN, code)
    label = "🎮 " + (t("Open the game") if is_live else t("Watch the replay"))
    if in_group:
        return Button(label, url=watch_link(app, bot, code))
    return Button(label, web_app=f"{app.url}?game={code}")


def latest_game(links: Links, lobby: LobbyView, in_group: bool, t: Language) -> Button | None:
    code = game_code(lobby.id, lobby.games)
    return app_button(links.app, links.bot, code, in_group, t) if links.app else None


def to_a_panel(app: AppAddress, name: str | None, t: Language) -> Button:
    """With None, to the app's home."""
    url = f"{app.url}?open={name}" if name else app.url
    return Button("🎮 " + t("Open in the app"), web_app=url)


def way_in(app: AppAddress, bot: str, code: str, t: Language) -> Screen:
    button = app_button(app, bot, code, in_group=False, t=t)
    return screen(t("The game opens right here, in Telegram."), rows=[[button]])


def panel_message(panel: Panel, app: AppAddress | None, t: Language) -> Screen:
    if not (app and panel.offers_app):
        return panel.screen
    button = to_a_panel(app, panel.name, t)
    return replace(panel.screen, keyboard=(*panel.screen.keyboard, (button,)))
