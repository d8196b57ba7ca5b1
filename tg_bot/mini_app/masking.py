"""A button for a page names no lobby, which would invite, and no person by their id."""

import hmac
from dataclasses import replace

from core.lobby import Lobby
from tg_bot.actions.buttons import read_press
from tg_bot.actions.offers import action_of
from tg_bot.content import Button, Screen


def masked(screen: Screen, secret: bytes) -> Screen:
    def mask(button: Button) -> Button:
        if not (press := read_press(button.data or "")):
            return button
        action = action_of(press)
        is_an_id = action and action.names_a_player
        choice = _mask_of(press.lobby, press.choice, secret) if is_an_id else press.choice
        return replace(button, data=replace(press, lobby="", choice=choice).data)

    return replace(screen, keyboard=tuple(tuple(map(mask, row)) for row in screen.keyboard))


def player_behind(mask: str, lobby: Lobby, secret: bytes) -> int:
    """Their id, or 0 if they are no longer there."""
    ids = (player.id for player in (*lobby.members, *lobby.barred))
    return next((id for id in ids if _mask_of(lobby.id, str(id), secret) == mask), 0)


def _mask_of(lobby_id: str, player: str, secret: bytes) -> str:
    return hmac.new(secret, f"player {player} in {lobby_id}".encode(), "sha256").hexdigest()[:16]
