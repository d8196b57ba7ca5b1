"""SVG into pixels. It takes milliseconds, so callers cache what they make with it."""

from io import BytesIO

from PIL import Image
from resvg_py import svg_to_bytes


def rasterise(svg: str, width: int) -> Image.Image:
    png = svg_to_bytes(svg_string=svg, width=width, skip_system_fonts=True)
    return Image.open(BytesIO(png)).convert("RGBA")
