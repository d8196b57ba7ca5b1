"""The board: every table, as a spectator sees it."""

from collections.abc import Sequence
from functools import lru_cache

from PIL import Image

from core import View
from core.events import Played
from tg_bot.locales import Language
from tg_bot.screens.cards import card_name
from tg_bot.screens.pictures.art import cards
from tg_bot.screens.pictures.art.cards import CardSize
from tg_bot.screens.pictures.art.scenery import WIDTH, night
from tg_bot.screens.pictures.art.tags import SKY_HEIGHT, SKY_MARGIN, Tag, draw_title, pill
from tg_bot.screens.pictures.canvas import Box, Canvas, encode, side_by_side, tilted
from tg_bot.screens.pictures.emoji import icon
from tg_bot.screens.pictures.nameplates import Nameplate, lettered
from tg_bot.screens.pictures.palette import GOLD, GROUND, INK, MIST, WHITE
from tg_bot.screens.pictures.seats import SeatLayout, draw_seat, seat_in
from tg_bot.screens.pictures.text.lettering import line

_MARGIN = 12
_GAP = 10
_CARD = CardSize(98, 112)
_COUNTERS_WIDTH = 236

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
    canvas = Canvas(WIDTH, SKY_HEIGHT + players * step + _MARGIN - _GAP, GROUND)
    _draw_header(canvas, view, nameplates, t, paused)
    for number in range(players):
        box = Box(_MARGIN, SKY_HEIGHT + number * step, WIDTH - 2 * _MARGIN, layout.height)
        draw_seat(canvas, box, seat_in(view, number, nameplates[number]), layout, t)
    return encode(canvas.image)


def _draw_header(
    canvas: Canvas, view: View, nameplates: Sequence[Nameplate], t: Language, paused: bool
) -> None:
    """The sky above the tables: the last move, the helicopter, the round and the deck."""
    canvas.put_after(night(SKY_HEIGHT), 0, SKY_HEIGHT // 2)
    right = _draw_counters(canvas, view, t)
    if view.helicopter_circling:
        helicopter = _helicopter()
        right -= helicopter.width
        canvas.put_after(helicopter, right, SKY_HEIGHT // 2 - 10)

    box = Box(SKY_MARGIN, 0, right - 2 * SKY_MARGIN, SKY_HEIGHT - 12)
    if paused:
        sign = pill(Tag("⏸", t("Paused"), INK, WHITE), 100, box.width)
        canvas.put_after(sign, box.left, box.centre[1])
    elif move := view.last_move:
        _draw_move(canvas, box, move, nameplates, t)
    else:
        draw_title(canvas, box, t)


def _draw_counters(canvas: Canvas, view: View, t: Language) -> int:
    """Say where they begin."""
    labels = {
        "🌙": t("Round {number}", number=view.round),
        "🃏": t("Deck: {cards}", cards=view.deck_size),
    }
    counters = [pill(Tag(*label, WHITE, GROUND), 48, _COUNTERS_WIDTH) for label in labels.items()]
    for counter, y in zip(counters, (38, 94), strict=True):
        canvas.put_after(counter, WIDTH - SKY_MARGIN - counter.width, y)
    return WIDTH - SKY_MARGIN - max(counter.width for counter in counters)


def _draw_move(
    canvas: Canvas, box: Box, move: Played, nameplates: Sequence[Nameplate], t: Language
) -> None:
    card, y = move.card, box.centre[1]
    if move.cancelled and card.opposite:
        played, met = (cards.face(one, card_name(one, t), _CARD) for one in (card, card.opposite))
        middle = canvas.put_after(played, box.left, y) + 8
        left = canvas.put_after(met, middle + 8, y) + 14
        canvas.put(icon("💥", 56), middle, y + 4)
    else:
        played = cards.just_played(card, card_name(card, t), _CARD)
        left = canvas.put_after(played, box.left, y + 4) + 10

    room = box.right - left
    canvas.put_after(line(t("Last move"), 32, MIST, room), left, y - 34)
    if move.seat == move.target:
        who = lettered(nameplates[move.seat], move.seat, t, 44, WHITE, room)
    else:
        arrow = line("→", 44, GOLD)
        room -= arrow.width + 16
        giver = lettered(nameplates[move.seat], move.seat, t, 44, WHITE, room // 2)
        taker = lettered(nameplates[move.target], move.target, t, 44, WHITE, room - giver.width)
        who = side_by_side(giver, arrow, taker, gap=8)
    canvas.put_after(who, left, y + 12)


@lru_cache(maxsize=1)
def _helicopter() -> Image.Image:
    return tilted(icon("🚁", 112), 10)
