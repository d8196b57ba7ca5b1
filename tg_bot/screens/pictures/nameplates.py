"""Who sits in a seat, and what a picture can call them."""

import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from string import ascii_uppercase

import regex
from PIL import Image

from tg_bot.locales import Language
from tg_bot.screens.pictures import emoji
from tg_bot.screens.pictures.canvas import side_by_side
from tg_bot.screens.pictures.text.fonts import face_for
from tg_bot.screens.pictures.text.lettering import shortened_line
from tg_bot.screens.pictures.text.runs import characters

_LONGEST = 24

# Direction marks, controls and fillers. The two joiners stay: Persian and Hindi spell with them.
_INVISIBLE = regex.compile(r"(?![\u200c\u200d])[\p{C}\p{Default_Ignorable_Code_Point}]")
_LOOSE_MARKS = regex.compile(r"^[\p{M}\u200c\u200d]+")
_PILED_ACCENTS = regex.compile(r"[\p{Inherited}&&\p{M}--\p{scx=Arabic}]{2,}", regex.V1)
_PILED_MARKS = regex.compile(r"(\p{M}{3})\p{M}+")
_LETTER = regex.compile(r"[\p{L}\p{Nd}]")
# Flags are spelled with these. Where they make none, they are just letters.
_FLAG_LETTERS = {chr(ord("🇦") + index): letter for index, letter in enumerate(ascii_uppercase)}


@dataclass(frozen=True, slots=True)
class Nameplate:
    name: str
    username: str | None = None
    computer: bool = False
    away: bool = False
    gone: str | None = None  # the emoji that says how, in place of the one for being away


def shown_name(nameplate: Nameplate, seat: int, t: Language) -> str:
    """The name if it can be drawn, or else the username, or else the seat's number."""
    if name := _drawable(nameplate.name):
        return name
    if username := _drawable(nameplate.username or ""):
        return f"@{username}"
    return t("Player {number}", number=seat + 1)


def lettered(
    nameplate: Nameplate, seat: int, t: Language, size: int, colour: str, max_width: int
) -> Image.Image:
    """The name, marked if it is a computer's or an absent player's."""
    absence = nameplate.gone or "😴" * nameplate.away
    marks = [emoji.icon(mark, size) for mark in "🤖" * nameplate.computer + absence]
    gap = size // 5
    room = max_width - len(marks) * (size + gap)
    name = shortened_line(shown_name(nameplate, seat, t), size, colour, room)
    return side_by_side(name, *marks, gap=gap) if marks else name


@lru_cache(maxsize=512)
def _drawable(name: str) -> str | None:
    """Ornaments that no font has are dropped, but a name with a letter missing is no name."""
    # Counted again after tidying, which can bring two characters together.
    kept = characters("".join(map(_tidy, characters(name))).strip())
    shown = []
    for character in kept[:_LONGEST]:
        if _can_draw(character):
            shown.append(character)
        elif substitute := _substitute(character):
            shown.append(substitute)
        elif _LETTER.search(character):
            return None
    if not any(_LETTER.search(character) or emoji.is_known(character) for character in shown):
        return None
    return " ".join("".join(shown).split()) + ("…" if len(kept) > _LONGEST else "")


@lru_cache(maxsize=1024)
def _tidy(character: str) -> str:
    if emoji.is_known(character) and character not in _FLAG_LETTERS:
        return character
    if character.isspace():
        return " "
    visible = _LOOSE_MARKS.sub("", _INVISIBLE.sub("", character))
    visible = "".join(_FLAG_LETTERS.get(point, point) for point in visible)
    composed = unicodedata.normalize("NFC", visible)
    if _PILED_ACCENTS.search(composed):
        composed = _PILED_ACCENTS.sub("", visible)
    return _PILED_MARKS.sub(r"\1", composed)


def _substitute(character: str) -> str | None:
    """The plain letter for a fancy one such as 𝓜, or else the bare letter or emoji."""
    for plainer in (unicodedata.normalize("NFKC", character), character[0]):
        if _can_draw(plainer):
            return plainer
    return None


def _can_draw(character: str) -> bool:
    return emoji.is_known(character) or face_for(character) is not None
