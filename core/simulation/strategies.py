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
    luck = Luck(seed, view.turns_taken)
    match strategy:
        case Strategy.COLLECTOR:  # an item that adds to the table, or else anything
            moves = view.legal_moves
            own = [move for move in moves if move.target == view.seat]
            return luck.pick([m for m in own if view.effect(m) is not Effect.CANCELS] or moves)
        case Strategy.STOPPER:  # normal, if it never tired
            return luck.pick(normal.best_moves(view, alert=True))
        case Strategy.RANDOM:
            return luck.pick(view.legal_moves)
    return computers.choose(view, computers.Level(strategy), seed)
