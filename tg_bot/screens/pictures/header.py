"""The sky above the tables: the last move, the helicopter, the round and the deck."""

from collections.abc import Sequence
from functools import lru_cache

from PIL import Image

from core import View
from core.events import Played
from tg_bot.locales import Language
from tg_bot.screens.cards import card_name
from tg_bot.screens.pictures.art import cards
from tg_bot.screens.pictures.art.cards import CardSize
from tg_bot.screens.pictures.art.emoji import icon
from tg_bot.screens.pictures.art.figures import PLAYER, zombie
from tg_bot.screens.pictures.art.scenery import WIDTH, night
from tg_bot.screens.pictures.art.tags import Tag, pill
from tg_bot.screens.pictures.canvas import Box, Canvas, side_by_side, tilted
from tg_bot.screens.pictures.nameplates import Nameplate, lettered
from tg_bot.screens.pictures.palette import GOLD, GROUND, INK, MIST, SLIME, WHITE
from tg_bot.screens.pictures.text.lettering import line

HEIGHT = 156
_CARD = CardSize(98, 112)
_COUNTERS_WIDTH = 236
_MARGIN = 16


def draw_header(
    canvas: Canvas, view: View, nameplates: Sequence[Nameplate], t: Language, paused: bool
) -> None:
    canvas.put_after(night(HEIGHT), 0, HEIGHT // 2)
    right = _draw_counters(canvas, view, t)
    if view.helicopter_circling:
        helicopter = _helicopter()
        right -= helicopter.width
        canvas.put_after(helicopter, right, HEIGHT // 2 - 10)

    box = Box(_MARGIN, 0, right - 2 * _MARGIN, HEIGHT - 12)
    if paused:
        sign = pill(Tag("⏸", t("Paused"), INK, WHITE), 100, box.width)
        canvas.put_after(sign, box.left, box.centre[1])
    elif move := view.last_move:
        _draw_move(canvas, box, move, nameplates, t)
    else:
        draw_title(canvas, box, t)


def draw_banner(canvas: Canvas, emoji: str, label: str, t: Language) -> None:
    """In the header's place on a picture with no tables: the title, and what the picture is."""
    canvas.put_after(night(HEIGHT), 0, HEIGHT // 2)
    draw_title(canvas, Box(_MARGIN, 0, 620, HEIGHT - 12), t)
    tag = pill(Tag(emoji, label, INK, GOLD), 68, 400)
    canvas.put_after(tag, WIDTH - 20 - tag.width, 66)


def draw_title(canvas: Canvas, box: Box, t: Language) -> None:
    y = box.centre[1]
    left = canvas.put_after(zombie(PLAYER, 124), box.left, y) + 12
    canvas.put_after(line(t("Zombie!"), 64, SLIME, box.right - left), left, y - 26)
    canvas.put_after(line(t("Run for your lives!"), 40, WHITE, box.right - left), left, y + 30)


def _draw_counters(canvas: Canvas, view: View, t: Language) -> int:
    """Say where they begin."""
    counters = (
        pill(Tag("🌙", t("Round {number}", number=view.round), WHITE, GROUND), 48, _COUNTERS_WIDTH),
        pill(
            Tag("🃏", t("Deck: {cards}", cards=view.deck_size), WHITE, GROUND), 48, _COUNTERS_WIDTH
        ),
    )
    for counter, y in zip(counters, (38, 94), strict=True):
        canvas.put_after(counter, WIDTH - _MARGIN - counter.width, y)
    return WIDTH - _MARGIN - max(counter.width for counter in counters)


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
        left = (
            canvas.put_after(cards.just_played(card, card_name(card, t), _CARD), box.left, y + 4)
            + 10
        )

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
