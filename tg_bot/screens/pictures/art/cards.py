"""The cards' faces, and the empty places that wait for them."""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from core import Card
from tg_bot.screens.pictures.art.figures import FIGURES, PLAYER, zombie
from tg_bot.screens.pictures.canvas import Box, Canvas, rasterise, tilted
from tg_bot.screens.pictures.emoji import icon
from tg_bot.screens.pictures.palette import (
    ALARM,
    BACKINGS,
    BLACK,
    GOLD,
    INK,
    MINT,
    SLIME,
    SWAMP,
    WHITE,
)
from tg_bot.screens.pictures.text.lettering import line


class CardSize(NamedTuple):
    width: int
    height: int

    @property
    def radius(self) -> int:
        return self.width // 8


@lru_cache(maxsize=384)
def face(card: Card, name: str, size: CardSize) -> Image.Image:
    """An item's figure is its symbol. A zombie wears the symbol in a corner."""
    canvas = Canvas(*size)
    edge, paper = (SLIME, BLACK) if card.is_zombie else (INK, WHITE)
    canvas.frame(canvas.box, edge, paper, size.radius)

    letters = size.width // 4
    name_top = size.height - letters * 3 // 2
    span = min(size.width - 14, name_top - 6)
    stage = Box((size.width - span) // 2, (name_top - span + 6) // 2, span, span)
    _show_figure(canvas, card, stage, span * 5 // 6)
    label = line(name, letters, WHITE if card.is_zombie else INK, size.width - 10)
    canvas.put(label, size.width // 2, (name_top + size.height) // 2 - 2)
    return canvas.image


def _show_figure(canvas: Canvas, card: Card, stage: Box, item_size: int) -> None:
    canvas.fill(stage, SWAMP if card.is_zombie else BACKINGS[card.symbol], stage.width)
    if not card.is_zombie:
        canvas.put(icon(card.symbol, item_size), *stage.centre)
        return
    width = canvas.box.width
    figure = zombie(FIGURES[card], stage.width * 9 // 10)
    canvas.put_after(figure, width - figure.width - 3, stage.bottom - figure.height // 2)
    badge = Box(0, 0, width * 46 // 100, width * 46 // 100)
    canvas.frame(badge, WHITE, BACKINGS[card.symbol], width // 6)
    canvas.put(icon(card.symbol, badge.width * 4 // 5), *badge.centre)


@lru_cache(maxsize=128)
def chip(card: Card, size: CardSize, ringed: bool = False) -> Image.Image:
    """A card too small for a name: its picture, as large as it goes."""
    canvas = Canvas(*size)
    edge = 6 if ringed else 2
    canvas.fill(canvas.box, ALARM if ringed else SLIME if card.is_zombie else INK, size.radius)
    canvas.fill(canvas.box.grown(-edge), BLACK if card.is_zombie else WHITE, size.radius - 2)
    span = min(size) - 8
    stage = Box((size.width - span) // 2, (size.height - span) // 2, span, span)
    _show_figure(canvas, card, stage, span * 9 // 10)
    return canvas.image


@lru_cache(maxsize=128)
def just_played(card: Card, name: str, size: CardSize) -> Image.Image:
    """Askew and framed, as if it had just been thrown down."""
    canvas = Canvas(size.width + 12, size.height + 12)
    canvas.frame(canvas.box, INK, GOLD, size.radius + 6)
    canvas.put(face(card, name, size), *canvas.box.centre)
    return tilted(canvas.image, -5)


@lru_cache(maxsize=128)
def slot(number: int, size: CardSize, *, for_zombie: bool) -> Image.Image:
    canvas = _hollow(size, for_zombie)
    digit = line(str(number), size.width * 2 // 5, "#ffffff70" if for_zombie else "#1d163090")
    canvas.put(digit, *canvas.box.centre)
    return canvas.image


@lru_cache(maxsize=32)
def last_slot(size: CardSize, *, for_zombie: bool, next_up: bool) -> Image.Image:
    """It shows what filling it brings, and bursts when it is the only one left."""
    canvas = _hollow(size, for_zombie)
    if next_up:
        canvas.put(_burst(ALARM if for_zombie else MINT, min(size)), *canvas.box.centre)
    span = size.width * 3 // 5
    fate = (zombie(PLAYER, span) if for_zombie else icon("🏁", span)).copy()
    if not next_up:
        fate.putalpha(fate.getchannel("A").point(lambda alpha: alpha // 2))
    canvas.put(fate, *canvas.box.centre)
    return canvas.image


def _hollow(size: CardSize, for_zombie: bool) -> Canvas:
    """Dark for a zombie and pale for an item, on a seat of any colour."""
    canvas = Canvas(*size)
    canvas.fill(canvas.box, "#00000055" if for_zombie else "#ffffff48", size.radius)
    return canvas


def _burst(colour: str, width: int) -> Image.Image:
    squares = "".join(
        f'<rect x="-7" y="-7" width="14" height="14" fill="{colour}" transform="rotate({turn})"/>'
        for turn in (0, 30, 60)
    )
    return rasterise(f'<svg viewBox="-10 -10 20 20">{squares}</svg>', width)
