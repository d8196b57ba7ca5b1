"""The fonts, and which of them can draw what."""

from functools import cache, lru_cache
from importlib.resources import files

import regex
from PIL import ImageFont, features

_BOLD = 700
_NOT_A_CHARACTER = "\U0010ffff"


Face = str  # a font's file in `zombie_bot_art`, which art/hook.py makes when the bot is installed

RUBIK = "rubik/Rubik[wght].ttf"
_NOTO = "noto/NotoSans{}[wght].ttf"
_GENERAL = (RUBIK, _NOTO.format(""), "noto_cjk/NotoSansCJKjp-Bold.otf", _NOTO.format("Symbols"))

_PLAIN_SCRIPTS = ("Armenian", "Ethiopic", "Georgian")
# Their letters join, change places or run right to left.
_SHAPED_SCRIPTS = (
    *("Arabic", "Hebrew", "Thai", "Lao", "Khmer", "Myanmar", "Devanagari", "Bengali", "Gujarati"),
    *("Gurmukhi", "Kannada", "Malayalam", "Oriya", "Sinhala", "Tamil", "Telugu"),
)
_SCRIPT = regex.compile(
    "|".join(rf"(?P<{script}>\p{{{script}}})" for script in _PLAIN_SCRIPTS + _SHAPED_SCRIPTS)
)
_JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"


def face_for(text: str) -> Face | None:
    """The first face that draws all of the text properly."""
    found = _SCRIPT.search(text)
    script = found.lastgroup if found else None
    if script in _SHAPED_SCRIPTS and not can_shape():
        return None
    for face in (_NOTO.format(script),) if script else _GENERAL:
        if all(_has_glyph(face, character) for character in text):
            return face
    return None


@cache
def can_shape() -> bool:
    """Pillow shapes text only where the system has the FriBiDi library."""
    return bool(features.check("raqm"))


@lru_cache(maxsize=64)
def font(face: Face, size: int) -> ImageFont.FreeTypeFont:
    loaded = ImageFont.FreeTypeFont(_path(face), size)
    if "[wght]" in face:
        loaded.set_variation_by_axes([_BOLD])
    return loaded


@lru_cache(maxsize=4096)
def _has_glyph(face: Face, character: str) -> bool:
    if character in _JOINERS:
        return can_shape()  # shaping consumes them
    # A font draws the same box for everything that it lacks.
    return _proof(face, character) != _proof(face, _NOT_A_CHARACTER)


def _proof(face: Face, character: str) -> tuple[float, bytes]:
    small = _unshaped(face)
    return small.getlength(character), bytes(small.getmask(character))


@cache
def _unshaped(face: Face) -> ImageFont.FreeTypeFont:
    return ImageFont.FreeTypeFont(_path(face), 12, layout_engine=ImageFont.Layout.BASIC)


def _path(face: Face) -> str:
    return str(files("zombie_bot_art").joinpath(face))
