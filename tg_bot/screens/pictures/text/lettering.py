"""Lines and paragraphs that never outgrow the room they are given."""

from functools import lru_cache
from math import ceil

from PIL import Image, ImageDraw

from tg_bot.screens.pictures.canvas import Canvas
from tg_bot.screens.pictures.emoji import bitmap
from tg_bot.screens.pictures.text.fonts import Face, font
from tg_bot.screens.pictures.text.runs import Run, characters, runs

# In units of the type size. The line is tall enough for Thai and Arabic.
_HEIGHT = 1.6
_BASELINE = 1.15
_LEADING = 1.2
_EMOJI_WIDTH = 1.1
_NARROWEST = 0.68  # letters are squeezed this far before they lose any height
_NARROWEST_NAME = 0.8


@lru_cache(maxsize=256)
def line(text: str, size: int, colour: str, max_width: int | None = None) -> Image.Image:
    """A label: all of the text, squeezed and then shrunk if it is too wide."""
    return _squeezed(_typeset(text, size, colour), max_width)


def shortened_line(text: str, size: int, colour: str, max_width: int) -> Image.Image:
    """A name: squeezed a little, and then cut."""
    room = max_width / _NARROWEST_NAME
    kept = characters(text)
    while len(kept) > 1 and (width := _width(text, size)) > room:
        kept = kept[: max(1, int(len(kept) * room / width) - 1)]
        text = "".join(kept).rstrip() + "…"
    return _squeezed(_typeset(text, size, colour), max_width)


def paragraph(text: str, size: int, colour: str, width: int, height: int) -> Image.Image:
    """Wrapped at spaces, in the largest type up to `size` that fits."""
    while len(rows := _wrap(text, size, width)) * size * _LEADING > height and size > 8:
        size -= 2
    lines = [line(row, size, colour, width) for row in rows]
    step, tall = round(size * _LEADING), round(size * _HEIGHT)
    canvas = Canvas(max(row.width for row in lines), step * (len(lines) - 1) + tall)
    for index, row in enumerate(lines):
        canvas.put_after(row, 0, tall // 2 + index * step)
    return canvas.image


def _wrap(text: str, size: int, width: int) -> list[str]:
    first, *words = text.split(" ")
    rows = [first]
    for word in words:
        if _width(f"{rows[-1]} {word}", size) <= width:
            rows[-1] += f" {word}"
        else:
            rows.append(word)
    return rows


def _squeezed(image: Image.Image, max_width: int | None) -> Image.Image:
    if max_width is None or image.width <= max_width:
        return image
    height = image.height * min(1, max_width / image.width / _NARROWEST)
    return image.resize((max_width, ceil(height)), Image.Resampling.BICUBIC)


def _typeset(text: str, size: int, colour: str) -> Image.Image:
    pieces = runs(text)
    advances = [_advance(run, size) for run in pieces]
    margin = _margin(size)
    image = Image.new("RGBA", (sum(advances) + 2 * margin, round(size * _HEIGHT)))
    left = 0
    for run, advance in zip(pieces, advances, strict=True):
        if run.face:
            image.paste(colour, (left, 0), _stencil(run.text, run.face, size))
        else:
            image.paste(bitmap(run.text, size), (left + 2 * margin, (image.height - size) // 2))
        left += advance
    return image


@lru_cache(maxsize=256)
def _stencil(text: str, face: Face, size: int) -> Image.Image:
    margin = _margin(size)
    stencil = Image.new("L", (_advance(Run(text, face), size) + 2 * margin, round(size * _HEIGHT)))
    origin = (margin, round(size * _BASELINE))
    ImageDraw.Draw(stencil).text(origin, text, 255, font(face, size), anchor="ls")
    return stencil


def _margin(size: int) -> int:
    """Room for letters that lean out of their place."""
    return ceil(size / 20)


def _width(text: str, size: int) -> int:
    return sum(_advance(run, size) for run in runs(text))


@lru_cache(maxsize=1024)
def _advance(run: Run, size: int) -> int:
    return ceil(font(run.face, size).getlength(run.text) if run.face else size * _EMOJI_WIDTH)
