"""Hard tries each move, and makes the one that leaves it the best chance to win.

Its effort is one run of a small network for each legal move, of which there are at most 30.
"""

from dataclasses import dataclass
from functools import cache

from core.computers import normal, signs
from core.computers.knowledge import Knowledge
from core.computers.luck import Luck
from core.computers.network import Network
from core.computers.weights import WEIGHTS
from core.game import Move
from core.views import View


@dataclass(frozen=True, slots=True)
class Option:
    move: Move
    chance: float
    signs: signs.Signs  # none for a move that wins at once


def choose(view: View, luck: Luck) -> Move:
    if view.tables[view.turn] is None:  # a zombie player has no chance left to improve
        return normal.choose(view, luck)
    return options(view, fitted_network())[0].move


def options(view: View, network: Network) -> list[Option]:
    """A survivor's moves, best first. If one of them wins at once, it is the only option."""
    for move in view.legal_moves:
        if normal.wins(view, move):
            return [Option(move, 1, [])]
    known = Knowledge(view)
    positions = {move: signs.after(move, known) for move in view.legal_moves}
    rated = [Option(move, network.chance(seen), seen) for move, seen in positions.items()]
    return sorted(rated, key=lambda option: -option.chance)


@cache
def fitted_network() -> Network:
    return Network.read(WEIGHTS)
