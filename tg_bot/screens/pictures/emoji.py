"""Emoji, from the Twemoji set."""

from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path

from PIL import Image

from tg_bot.screens.pictures.canvas import rasterise

_BITMAP_SIZE = 72
_BETTER_AS_TEXT = ("©", "®", "™")  # their drawings are black, and so lost on a dark seat
_AS_EMOJI = "\N{VARIATION SELECTOR-16}"


def is_known(emoji: str) -> bool:
    return emoji.replace(_AS_EMOJI, "") in _file_names()


@lru_cache(maxsize=128)
def icon(emoji: str, size: int) -> Image.Image:
    """Sharp at any size."""
    return rasterise(svg(emoji), size) if size > _BITMAP_SIZE else bitmap(emoji, size)


@lru_cache(maxsize=128)
def bitmap(emoji: str, size: int) -> Image.Image:
    """Soft when enlarged, but always quick: a name may hold dozens."""
    with Image.open(_folder("72x72") / f"{_file_name(emoji)}.png") as file:
        return file.convert("RGBA").resize((size, size), Image.Resampling.BICUBIC)


def svg(emoji: str) -> str:
    """The drawing's source, on a grid of 36 by 36."""
    return (_folder("svg") / f"{_file_name(emoji)}.svg").read_text(encoding="utf-8")


def _file_name(emoji: str) -> str:
    return _file_names()[emoji.replace(_AS_EMOJI, "")]


@cache
def _file_names() -> dict[str, str]:
    # Keyboards and file names disagree on where the variation selector goes, so keys have none.
    names = (file.stem for file in _folder("72x72").iterdir())
    spelled = {
        "".join(chr(int(code, 16)) for code in name.split("-") if code != "fe0f"): name
        for name in names
    }
    return {emoji: name for emoji, name in spelled.items() if emoji not in _BETTER_AS_TEXT}


@cache
def _folder(name: str) -> Path:
    return Path(str(files("zombie_bot_art.twemoji") / name))
