"""Text cut into runs that one font, or one emoji, can draw."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import regex

from tg_bot.screens.pictures import emoji
from tg_bot.screens.pictures.text.fonts import Face, face_for

_CHARACTER = regex.compile(r"\X")
_EDGES = regex.compile("(^ | $|…)")  # these follow the line's direction, not their neighbour's
_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")
_LETTER_OR_DIGIT = regex.compile(r"[\p{L}\p{N}]")


class Run(NamedTuple):
    text: str
    face: Face | None  # None for an emoji


def characters(text: str) -> list[str]:
    """What a reader counts as one: a letter with its accents, a flag, a family."""
    return _CHARACTER.findall(text)


@lru_cache(maxsize=512)
def runs(text: str) -> tuple[Run, ...]:
    """From left to right, without whatever cannot be drawn."""
    in_reading_order: list[Run] = []
    for is_emoji, group in groupby(characters(text), emoji.is_known):
        if is_emoji:
            in_reading_order += (Run(character, None) for character in group)
        else:
            for phrase in _EDGES.split("".join(group)):
                in_reading_order += _letters(phrase)
    return tuple(_left_to_right(in_reading_order))


def _letters(text: str) -> Iterator[Run]:
    """One face for a whole phrase, or else for each word: a change of face shows."""
    if not text:
        return
    if face := face_for(text):
        yield Run(text, face)
    elif " " in text:
        for word in regex.split("( )", text):
            yield from _letters(word)
    else:
        for face, group in groupby(characters(text), face_for):
            if face:
                yield Run("".join(group), face)


def _left_to_right(in_reading_order: list[Run]) -> list[Run]:
    """The part of Unicode's bidirectional algorithm that a name needs.

    The first word sets the line's direction. Words that go against it keep their own order,
    with the spaces and emoji between them. The order within a run is Pillow's work.
    """
    directions = [_is_right_to_left(run) for run in in_reading_order]
    base = next((direction for direction in directions if direction is not None), False)
    ordered: list[Run] = []
    start = None  # of the current stretch that goes against the line
    for index, direction in enumerate(directions):
        ordered.append(in_reading_order[index])
        if direction == base:
            start = None
        elif direction is not None:
            start = index if start is None else start
            ordered[start:] = reversed(in_reading_order[start : index + 1])
    return ordered[::-1] if base else ordered


def _is_right_to_left(run: Run) -> bool | None:
    """None for a run with no direction of its own."""
    if _RIGHT_TO_LEFT.search(run.text):
        return True
    return False if _LETTER_OR_DIGIT.search(run.text) else None
