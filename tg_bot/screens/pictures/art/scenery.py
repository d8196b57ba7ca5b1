"""The town behind every picture: at night while the game lasts, at sunrise once it is won,
and under fireworks for a champion.
"""

from functools import lru_cache
from math import cos, radians, sin
from random import Random

from PIL import Image

from tg_bot.screens.pictures.canvas import rasterise
from tg_bot.screens.pictures.palette import AZURE, DAWN, DUSK, GOLD, GROUND, MINT, SKY, WHITE

WIDTH = 1080


@lru_cache(maxsize=4)
def night(height: int) -> Image.Image:
    return _scene(height, SKY, DUSK, stars(height), roofs=height // 4)


def stars(height: int) -> str:
    luck = Random(1)
    return "".join(
        f'<circle cx="{luck.randrange(WIDTH)}" cy="{luck.randrange(height * 2 // 3)}"'
        f' r="{luck.uniform(1, 2.6)}" fill="{WHITE}" opacity=".6"/>'
        for _ in range(45)
    )


@lru_cache(maxsize=1)
def sunrise(height: int) -> Image.Image:
    x, y = WIDTH // 2, height // 2
    rays = _rays(x, y, WHITE)
    ring = f' stroke="{WHITE}" stroke-width="12"'
    medal = f'<circle cx="{x}" cy="{y}" r="{height * 0.34}" fill="{AZURE}"{ring}/>'
    return _scene(height, DAWN, GOLD, rays + _confetti(height) + medal, roofs=height // 5)


@lru_cache(maxsize=1)
def fireworks(height: int) -> Image.Image:
    bursts = (
        _burst(150, 170, 120, GOLD)
        + _burst(930, 190, 130, MINT)
        + _burst(190, 420, 76, AZURE)
        + _burst(890, 440, 70, DAWN)
    )
    sky = stars(height) + _rays(WIDTH // 2, height * 3 // 5, GOLD) + bursts
    return _scene(height, GROUND, DUSK, sky, roofs=height // 6)


def _scene(height: int, zenith: str, horizon: str, sky: str, roofs: int) -> Image.Image:
    svg = (
        f'<svg viewBox="0 0 {WIDTH} {height}"><linearGradient id="sky" x2="0" y2="1">'
        f'<stop stop-color="{zenith}"/><stop offset="1" stop-color="{horizon}"/></linearGradient>'
        f'<rect width="{WIDTH}" height="{height}" fill="url(#sky)"/>'
        f"{sky}{houses(height, roofs)}</svg>"
    )
    return rasterise(svg, WIDTH).convert("RGB")


def houses(street: int, tallest: int) -> str:
    luck = Random(7)
    shapes, left = [], -10
    while left < WIDTH:
        width, top = luck.randrange(44, 84), street - luck.randrange(tallest // 3, tallest)
        gable = luck.choice((0, 0, width // 3))
        shapes.append(
            f'<path d="M{left} {street}V{top}l{width / 2} {-gable}L{left + width} {top}V{street}z"'
            f' fill="{GROUND}"/>'
        )
        shapes += (
            f'<rect x="{x}" y="{y}" width="8" height="10" fill="{GOLD}" opacity=".7"/>'
            for x in range(left + 10, left + width - 14, 18)
            for y in range(top + 8, street - 12, 20)
            if luck.random() < 0.3
        )
        left += width
    return "".join(shapes)


def _rays(x: int, y: int, colour: str) -> str:
    def far(degrees: int) -> str:
        return f"{x + WIDTH * cos(radians(degrees))},{y + WIDTH * sin(radians(degrees))}"

    return "".join(
        f'<polygon points="{x},{y} {far(angle)} {far(angle + 10)}" fill="{colour}" opacity=".16"/>'
        for angle in range(0, 360, 20)
    )


def _burst(x: int, y: int, radius: int, colour: str) -> str:
    sparks = "".join(
        f'<g transform="rotate({angle})"><path d="M{radius * 0.3} 0H{radius * 0.75}"/>'
        f'<circle cx="{radius * 0.95}" r="2"/></g>'
        for angle in range(0, 360, 24)
    )
    pen = f'stroke="{colour}" stroke-width="6" stroke-linecap="round" fill="{WHITE}"'
    return f'<g transform="translate({x} {y})" {pen}>{sparks}</g>'


def _confetti(height: int) -> str:
    luck = Random(3)
    colours = (WHITE, SKY, "#27c2a0", "#e8336d", "#3d9bff")
    return "".join(
        f'<rect width="20" height="10" rx="3" fill="{luck.choice(colours)}" transform="translate('
        f'{luck.randrange(WIDTH)} {luck.randrange(height)}) rotate({luck.randrange(180)})"/>'
        for _ in range(70)
    )
