"""The board: every table, as a spectator sees it."""

from collections.abc import Sequence

from core import View
from tg_bot.locales import Language
from tg_bot.screens.pictures import header
from tg_bot.screens.pictures.art.cards import CardSize
from tg_bot.screens.pictures.art.scenery import WIDTH
from tg_bot.screens.pictures.canvas import Box, Canvas
from tg_bot.screens.pictures.jpeg import encode
from tg_bot.screens.pictures.nameplates import Nameplate
from tg_bot.screens.pictures.palette import GROUND
from tg_bot.screens.pictures.seats import SeatLayout, draw_seat, seat_in

_MARGIN = 12
_GAP = 10

# Fewer players get larger cards. No board is much taller than 4:5, which a chat would shrink.
_LARGE = SeatLayout(heading=66, card=CardSize(132, 148), stacked=True)
_MEDIUM = SeatLayout(heading=60, card=CardSize(98, 126))
_SMALL = SeatLayout(heading=50, card=CardSize(98, 104))
_LAYOUTS = {2: _LARGE, 3: _LARGE, 4: _MEDIUM, 5: _MEDIUM, 6: _SMALL, 7: _SMALL}


def draw_board(
    view: View, nameplates: Sequence[Nameplate], t: Language, paused: bool = False
) -> bytes:
    players = len(view.tables)
    layout = _LAYOUTS[players]
    step = layout.height + _GAP
    canvas = Canvas(WIDTH, header.HEIGHT + players * step + _MARGIN - _GAP, GROUND)
    header.draw_header(canvas, view, nameplates, t, paused)
    for number in range(players):
        box = Box(_MARGIN, header.HEIGHT + number * step, WIDTH - 2 * _MARGIN, layout.height)
        draw_seat(canvas, box, seat_in(view, number, nameplates[number]), layout, t)
    return encode(canvas.image)
