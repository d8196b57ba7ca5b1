"""The one door to the computer players."""

from collections.abc import Callable
from enum import StrEnum

from core.computers import easy, hard, normal
from core.computers.luck import Luck
from core.errors import IllegalMove
from core.game import Move
from core.views import View


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


_PLAYERS: dict[Level, Callable[[View, Luck], Move]] = {
    Level.EASY: easy.choose,
    Level.NORMAL: normal.choose,
    Level.HARD: hard.choose,
}


def choose(view: View, level: Level, seed: int) -> Move:
    """A legal move for the seat on turn. The same arguments always give the same move."""
    if not view.legal_moves:
        raise IllegalMove("only the seat on turn in a running game has a move to choose")
    return _PLAYERS[level](view, Luck(seed, view.turns_taken))
