"""A turn, a hand, the board, the winner, the champion and the rules as JPEG pictures.

The functions are pure and may run on any thread. Fonts and art are read on first use.
"""

from tg_bot.screens.pictures.board import draw_board
from tg_bot.screens.pictures.hand import draw_hand
from tg_bot.screens.pictures.how_to_play import draw_how_to_play
from tg_bot.screens.pictures.nameplates import Nameplate
from tg_bot.screens.pictures.turn import draw_turn, draw_turning_point
from tg_bot.screens.pictures.winner import draw_champion, draw_winner

__all__ = [
    "Nameplate",
    "draw_board",
    "draw_champion",
    "draw_hand",
    "draw_how_to_play",
    "draw_turn",
    "draw_turning_point",
    "draw_winner",
]
