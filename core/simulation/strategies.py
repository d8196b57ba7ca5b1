"""Who can sit in a simulated game: the computer levels, and three yardsticks to measure them by."""

from enum import StrEnum

from core import computers
from core.computers import normal
from core.computers.luck import Luck
from core.game import Move
from core.moves import Effect
from core.views import View


class Strategy(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"
    COLLECTOR = "collector"
    STOPPER = "stopper"
    RANDOM = "random"


def choose(view: View, strategy: Strategy, seed: int) -> Move:
    if strategy in _YARDSTICKS:
        return Luck(seed, view.turns_taken).pick(_YARDSTICKS[strategy](view))
    return computers.choose(view, computers.Level(strategy), seed)


def _any_move(view: View) -> list[Move]:
    return list(view.legal_moves)


def _collect(view: View) -> list[Move]:
    """An item that adds to the table, or else anything."""
    moves = _any_move(view)
    own = [move for move in moves if move.target == view.seat]
    return [move for move in own if view.effect(move) is not Effect.CANCELS] or moves


def _stop_the_leader(view: View) -> list[Move]:
    """Normal, if it never tired."""
    return normal.best_moves(view, alert=True)


_YARDSTICKS = {
    Strategy.COLLECTOR: _collect,
    Strategy.STOPPER: _stop_the_leader,
    Strategy.RANDOM: _any_move,
}
