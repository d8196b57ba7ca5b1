"""A surface to draw on, with the smooth edges that Pillow's own shapes lack, and its JPEG."""

import os
from functools import lru_cache
from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageDraw
from resvg_py import svg_to_bytes

MAX_BYTES = 200_000

_BEST = 75
# Lower qualities, and how large a crowded board comes out in each, relative to the best.
_SHARES = {68: 0.91, 60: 0.82, 50: 0.74, 40: 0.65, 32: 0.58, 25: 0.51, 15: 0.0}


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.left + self.width

    @property
    def bottom(self) -> int:
        return self.top + self.height

    @property
    def centre(self) -> tuple[int, int]:
        return self.left + self.width // 2, self.top + self.height // 2

    def grown(self, by: int) -> "Box":
        return Box(self.left - by, self.top - by, self.width + 2 * by, self.height + 2 * by)


class Canvas:
    def __init__(self, width: int, height: int, colour: str | None = None) -> None:
        """Transparent without a colour."""
        self.image = Image.new("RGB" if colour else "RGBA", (width, height), colour or 0)
        self.box = Box(0, 0, width, height)

    def fill(self, box: Box, colour: str, radius: int) -> None:
        """Paint a box with round corners."""
        radius = min(radius, box.width // 2, box.height // 2)
        left, top, right, bottom = box.left, box.top, box.right - radius, box.bottom - radius
        corners = ((left, top), (right, top), (left, bottom), (right, bottom))
        for corner, mask in zip(corners, _quarter_discs(radius), strict=True):
            self.image.paste(colour, corner, mask)
        self.image.paste(colour, (left + radius, top, right, top + radius))
        self.image.paste(colour, (left, top + radius, box.right, bottom))
        self.image.paste(colour, (left + radius, bottom, right, box.bottom))

    def frame(self, box: Box, edge: str, inside: str, radius: int, width: int = 2) -> None:
        """The same with an edge of another colour."""
        self.fill(box, edge, radius)
        self.fill(box.grown(-width), inside, radius - width)

    def put(self, piece: Image.Image, x: int, y: int) -> None:
        """Centre a piece on a point."""
        self.put_after(piece, x - piece.width // 2, y)

    def put_after(self, piece: Image.Image, left: int, y: int) -> int:
        """Start a piece at `left`, centred on `y`, and say where it ends."""
        corner = (left, y - piece.height // 2)
        if self.image.mode == "RGBA":
            self.image.alpha_composite(piece, corner)
        else:
            self.image.paste(piece, corner, piece if piece.mode == "RGBA" else None)
        return left + piece.width


def side_by_side(*pieces: Image.Image, gap: int = 0) -> Image.Image:
    width = sum(piece.width for piece in pieces) + gap * (len(pieces) - 1)
    row = Canvas(width, max(piece.height for piece in pieces))
    left = 0
    for piece in pieces:
        left = row.put_after(piece, left, row.box.height // 2) + gap
    return row.image


def tilted(piece: Image.Image, degrees: float) -> Image.Image:
    # The clear margin lets the turned edges blend instead of showing steps.
    padded = piece.crop((-2, -2, piece.width + 2, piece.height + 2))
    return padded.rotate(degrees, Image.Resampling.BICUBIC, expand=True)


@lru_cache(maxsize=64)
def _quarter_discs(radius: int) -> tuple[Image.Image, ...]:
    large = Image.new("L", (8 * radius, 8 * radius))
    ImageDraw.Draw(large).ellipse((0, 0, 8 * radius - 1, 8 * radius - 1), fill=255)
    disc = large.reduce(4)
    return tuple(
        disc.crop((x, y, x + radius, y + radius)) for y in (0, radius) for x in (0, radius)
    )


def rasterise(svg: str, width: int) -> Image.Image:
    """SVG into pixels. It takes milliseconds, so callers cache what they make with it."""
    png = svg_to_bytes(svg_string=svg, width=width, skip_system_fonts=True)
    return Image.open(BytesIO(png)).convert("RGBA")


def encode(image: Image.Image, max_bytes: int = MAX_BYTES) -> bytes:
    """Encoding is a large part of a picture's cost, so qualities that cannot fit are not tried."""
    file = best = _at(image, _BEST)
    for quality, share in _SHARES.items():
        if len(file) > max_bytes and len(best) * share <= max_bytes:
            file = _at(image, quality)
    return file


def _at(image: Image.Image, quality: int) -> bytes:
    # In memory. Only with a descriptor does Pillow let other threads run while it encodes.
    create = getattr(os, "memfd_create", None)
    with os.fdopen(create("picture"), "w+b", buffering=0) if create else BytesIO() as file:
        image.save(file, "JPEG", quality=quality)
        file.seek(0)
        return file.read()
