"""The zombies: ordinary emoji, turned green and given googly eyes."""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from core import Card
from tg_bot.screens.pictures import emoji
from tg_bot.screens.pictures.canvas import rasterise
from tg_bot.screens.pictures.palette import INK, SLIME, WHITE


class Figure(NamedTuple):
    emoji: str
    skin: str  # the colours in the emoji that turn green
    shade: str
    eyes: tuple[tuple[float, float], ...]  # on the emoji's grid
    mirrored: bool = False  # so that the symbol in a card's corner does not hide the head


_SHADE = "#5fae45"
_YELLOW = ("#FFDC5D", "#F9CA55")

PLAYER = Figure("🧟", "#CCD6DD", "#99AAB5", ((15, 19.2), (22.8, 19.2)))
FIGURES = {
    Card.DOG: Figure("🐶", "#D99E82", "#662113", ((13, 15.5), (23, 15.5))),
    Card.PIGEON: Figure("🐦", "#DD2E44", "#A0041E", ((10.5, 9.1),), mirrored=True),
    Card.NEIGHBOUR: Figure("👴", *_YELLOW, ((12.3, 18.3), (23.7, 18.3))),
    Card.MINER: Figure("👷‍♂️", *_YELLOW, ((14, 15.8), (22, 15.8))),
    Card.CHEF: Figure("👨‍🍳", *_YELLOW, ((19, 15.8), (27, 15.8))),
    Card.CONDUCTOR: Figure("👮‍♀️", *_YELLOW, ((14.2, 16.8), (21.8, 16.8))),
    Card.RAT: Figure("🐀", "#66757F", "#E6AAAA", ((8.5, 25),)),
    Card.ROCKER: Figure("👨‍🎤", "#FFDB5E", "#F8C954", ((17.8, 13.5), (25.8, 13.5))),
    Card.DOCTOR: Figure("👩‍⚕️", *_YELLOW, ((14.2, 15.4), (21.8, 15.4))),
    Card.BRIDE: Figure("👰‍♀️", *_YELLOW, ((14, 16.8), (22, 16.8))),
    Card.COCKROACHES: Figure("🪳", "#662113", "#C1694F", ((14.8, 9), (21.2, 9))),
}

# One wide eye that looks up and one small eye that looks down: radius, and the pupil's offset.
_EYES = ((3.7, -0.9), (2.7, 0.7))


@lru_cache(maxsize=64)
def zombie(figure: Figure, size: int) -> Image.Image:
    return rasterise(zombie_svg(figure), size)


def zombie_svg(figure: Figure) -> str:
    green = emoji.svg(figure.emoji).replace(figure.skin, SLIME).replace(figure.shade, _SHADE)
    eyes = "".join(
        f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{WHITE}" stroke="{INK}" stroke-width=".5"/>'
        f'<circle cx="{x + offset}" cy="{y + offset}" r="1.3" fill="{INK}"/>'
        for (x, y), (radius, offset) in zip(figure.eyes, _EYES, strict=False)
    )
    opening, _, shapes = green.removesuffix("</svg>").partition(">")
    flip = ' transform="matrix(-1 0 0 1 36 0)"' if figure.mirrored else ""
    return f"{opening}><g{flip}>{shapes}{eyes}</g></svg>"
