"""Small labels that say something about a player or the game."""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from tg_bot.screens.pictures.art.emoji import icon
from tg_bot.screens.pictures.canvas import Canvas
from tg_bot.screens.pictures.palette import INK, SEATS
from tg_bot.screens.pictures.text.lettering import line


class Tag(NamedTuple):
    emoji: str
    words: str
    ink: str
    paper: str


@lru_cache(maxsize=96)
def pill(tag: Tag, height: int, max_width: int) -> Image.Image:
    sign = icon(tag.emoji, height * 3 // 4)
    margin, gap = height // 3, height // 6
    frame = 2 * margin + sign.width + gap
    words = line(tag.words, height * 2 // 3, tag.ink, max_width - frame)
    canvas = Canvas(frame + words.width, height)
    canvas.fill(canvas.box, tag.paper, height)
    canvas.put_after(words, canvas.put_after(sign, margin, height // 2) + gap, height // 2)
    return canvas.image


@lru_cache(maxsize=32)
def token(seat: int, size: int) -> Image.Image:
    """The seat's number, which tells two players with one name apart."""
    canvas = Canvas(size, size)
    canvas.fill(canvas.box, INK, size)
    canvas.fill(canvas.box.grown(-2), SEATS[seat], size)
    canvas.put(line(str(seat + 1), size * 2 // 3, INK), *canvas.box.centre)
    return canvas.image
