"""A game's moves as a short string: a letter for the card, then the target's seat.

`a0k2!c1` is a Bone to seat 0, a Dog to seat 2, the helicopter called, and a Bat to seat 1.
"""

import re
from collections.abc import Iterator
from string import ascii_lowercase

from core.cards import Card
from core.game import Move

HELICOPTER_CALL = "!"

_LETTER = dict(zip(Card, ascii_lowercase, strict=False))
_CARD = {letter: card for card, letter in _LETTER.items()}


def write(move: Move) -> str:
    return f"{_LETTER[move.card]}{move.target}"


def read(record: str) -> Iterator[Move | None]:
    """The moves in order, with None where the helicopter was called."""
    for token in re.findall(r"[a-u]\d|!", record):
        yield None if token == HELICOPTER_CALL else Move(_CARD[token[0]], int(token[1]))


def count_moves(record: str) -> int:
    return len(record.replace(HELICOPTER_CALL, "")) // 2
