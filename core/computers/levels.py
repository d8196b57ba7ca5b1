"""The levels of computer player, and the one function that asks any of them for a move."""

from enum import StrEnum

from core.chance import Luck
from core.computers import hard, normal
from core.errors import IllegalMove
from core.game import Move
from core.moves import Effect, ends_the_game
from core.views import View


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


def choose(view: View, level: Level, seed: int) -> Move:
    """A legal move for the seat on turn. The same arguments always give the same move."""
    if view.outcome or view.seat != view.turn:
        raise IllegalMove("only the seat on turn in a running game has a move to choose")
    players = {Level.EASY: _easy, Level.NORMAL: normal.choose, Level.HARD: hard.choose}
    return players[level](view, Luck(seed, view.turns_taken))


def _easy(view: View, luck: Luck) -> Move:
    """Plays like a child: it grabs a win that it sees, and never looks at who is ahead."""
    moves = view.legal_moves
    if view.tables[view.turn] is None:
        harmless = [move for move in moves if not ends_the_game(view.tables, view.effect(move))]
        return luck.pick(harmless or moves)
    own = [move for move in moves if move.target == view.seat]
    escapes = [move for move in own if view.effect(move) is Effect.ESCAPES]
    return luck.pick(escapes or (own if own and luck.happens(0.5, "collects") else moves))
