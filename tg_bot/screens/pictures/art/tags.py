"""Labels that say something about a player or the game, and the title in the sky."""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from tg_bot.locales import Language
from tg_bot.screens.pictures.art.figures import PLAYER, zombie
from tg_bot.screens.pictures.art.scenery import WIDTH, night
from tg_bot.screens.pictures.canvas import Box, Canvas
from tg_bot.screens.pictures.emoji import icon
from tg_bot.screens.pictures.palette import GOLD, INK, SLIME, WHITE
from tg_bot.screens.pictures.text.lettering import line

SKY_HEIGHT = 156
SKY_MARGIN = 16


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


@lru_cache(maxsize=40)
def token(sign: str, size: int, paper: str) -> Image.Image:
    """A disc with an emoji or a digit."""
    canvas = Canvas(size, size)
    canvas.frame(canvas.box, INK, paper, size, 2 if sign.isdigit() else 3)
    piece = line(sign, size * 2 // 3, INK) if sign.isdigit() else icon(sign, size * 3 // 4)
    canvas.put(piece, *canvas.box.centre)
    return canvas.image


def draw_banner(canvas: Canvas, emoji: str, label: str, t: Language) -> None:
    """In the header's place on a picture with no tables: the title, and what the picture is."""
    canvas.put_after(night(SKY_HEIGHT), 0, SKY_HEIGHT // 2)
    draw_title(canvas, Box(SKY_MARGIN, 0, 620, SKY_HEIGHT - 12), t)
    tag = pill(Tag(emoji, label, INK, GOLD), 68, 400)
    canvas.put_after(tag, WIDTH - 20 - tag.width, 66)


def draw_title(canvas: Canvas, box: Box, t: Language) -> None:
    y = box.centre[1]
    left = canvas.put_after(zombie(PLAYER, 124), box.left, y) + 12
    canvas.put_after(line(t("Zombie!"), 64, SLIME, box.right - left), left, y - 26)
    canvas.put_after(line(t("Run for your lives!"), 40, WHITE, box.right - left), left, y + 30)
