"""Lines and paragraphs that never outgrow the room they are given."""

from functools import lru_cache
from math import ceil

from PIL import Image, ImageColor, ImageDraw

from tg_bot.screens.pictures.art.emoji import icon
from tg_bot.screens.pictures.canvas import Canvas
from tg_bot.screens.pictures.text.fonts import font
from tg_bot.screens.pictures.text.runs import Run, characters, runs

# In units of the type size. The line is tall enough for Thai and Arabic.
_HEIGHT, _BASELINE, _LEADING, _EMOJI_WIDTH = 1.5, 1.1, 1.2, 1.1
_NARROWEST = 0.68  # letters are squeezed this far before they lose any height


@lru_cache(maxsize=256)
def line(text: str, size: int, colour: str, max_width: int | None = None) -> Image.Image:
    """All of the text, squeezed and then shrunk if it is too wide."""
    image = _typeset(runs(text), size, colour)
    if max_width is None or image.width <= max_width:
        return image
    height = image.height * min(1, max_width / image.width / _NARROWEST)
    return image.resize((max_width, ceil(height)), Image.Resampling.BICUBIC)


@lru_cache(maxsize=256)
def shortened(text: str, size: int, max_width: int) -> str:
    """The text, ending in an ellipsis if `line` would have to squeeze it hard."""
    room = max_width / 0.8
    kept = characters(text)
    while len(kept) > 1 and (width := _width(text, size)) > room:
        kept = kept[: max(1, int(len(kept) * room / width) - 1)]
        text = "".join(kept).rstrip() + "…"
    return text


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


def _typeset(pieces: list[Run], size: int, colour: str) -> Image.Image:
    advances = [_advance(run, size) for run in pieces]
    margin = ceil(size / 20)  # for letters that lean out of their place
    image = Image.new("RGBA", (sum(advances) + 2 * margin, round(size * _HEIGHT)))
    pen, ink, left = ImageDraw.Draw(image), ImageColor.getrgb(colour), margin
    for run, advance in zip(pieces, advances, strict=True):
        if run.face:
            pen.text((left, round(size * _BASELINE)), run.text, ink, font(run.face, size), "ls")
        else:
            image.paste(icon(run.text, size), (left + margin, (image.height - size) // 2))
        left += advance
    return image


def _width(text: str, size: int) -> int:
    return sum(_advance(run, size) for run in runs(text))


@lru_cache(maxsize=1024)
def _advance(run: Run, size: int) -> int:
    return ceil(font(run.face, size).getlength(run.text) if run.face else size * _EMOJI_WIDTH)
