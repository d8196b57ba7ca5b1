"""Hard never misses a leader."""

from core.computers import normal
from core.computers.luck import Luck
from core.game import Move
from core.views import View


def choose(view: View, luck: Luck) -> Move:
    return luck.pick(normal.best_moves(view, alert=True))
