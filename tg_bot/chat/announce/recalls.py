"""Bringing a live message to the bottom of a chat, for someone who asks for it."""

from collections.abc import Iterator

from core.lobby import Lobby
from tg_bot.chat.announce.boards import outgoing_board
from tg_bot.chat.announce.destinations import anew, chat_of
from tg_bot.chat.announce.live import live_messages
from tg_bot.chat.announce.turns import outgoing_game
from tg_bot.chat.announce.windows import Scene
from tg_bot.store.outgoing import Act, Outgoing
from tg_bot.store.windows import THE_GROUP, Pane, Window


def recall(scene: Scene, window: Window, bot: str) -> Iterator[Outgoing]:
    """Whatever stands in the window's spot. A player's turn stands for their hand and a pause."""
    lobby, to = scene.lobby, chat_of(window, scene.lobby)
    if window.pane is Pane.BOARD:
        yield anew(outgoing_board(lobby, to))
    elif live := live_messages(scene, bot).get((to.chat, window.pane.purpose)):
        yield anew(live.outgoing(lobby))
    elif window.pane is Pane.HAND and (turn := outgoing_game(lobby)) and turn.chat == to.chat:
        yield anew(turn)


def afresh_in_the_group(lobby: Lobby, bot: str) -> Iterator[Outgoing]:
    """Its board, line or lobby, once the bot may write there again."""
    panes = (Pane.LOBBY, Pane.BOARD) if lobby.match else (Pane.LOBBY,)
    for outgoing in (
        p for pane in panes for p in recall(Scene(lobby), Window(THE_GROUP, pane), bot)
    ):
        # Removing it first also forgets that photos were refused.
        yield Outgoing(outgoing.chat, outgoing.slot, Act.REMOVE)
        yield outgoing
