"""Easy plays like a child: it grabs a win that it sees, and never looks at who is ahead."""

from core.computers.luck import Luck
from core.game import Move
from core.moves import Effect
from core.views import View


def choose(view: View, luck: Luck) -> Move:
    moves = view.legal_moves
    own = [move for move in moves if move.target == view.seat]
    escapes = [move for move in own if view.effect(move) is Effect.ESCAPES]
    return luck.pick(escapes or (own if own and luck.happens(0.5, "collects") else moves))
