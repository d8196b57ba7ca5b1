"""Hard tries each move, and makes the one that leaves it the best chance to win.

Its effort is one run of a small network for each legal move, of which there are at most 30.
"""

from dataclasses import dataclass
from functools import cache
from math import exp
from operator import mul

from core.chance import Luck
from core.computers import normal, signs
from core.computers.knowledge import Knowledge
from core.computers.signs import Sign, Signs
from core.computers.weights import WEIGHTS
from core.game import Move
from core.views import View

_OUTPUT = ("output",)
_SCALE = 1000  # weights are written as whole thousandths


@dataclass(frozen=True, slots=True)
class Network:
    """One hidden layer, which turns the signs of a position into a chance to win."""

    rows: dict[Sign, list[float]]  # what each sign adds to each hidden unit
    output: list[float]

    def hidden(self, signs: Signs) -> list[float]:
        """A sign that training never met counts for nothing."""
        rows = [self.rows[sign] for sign, _ in signs if sign in self.rows]
        sizes = [size for sign, size in signs if sign in self.rows]
        return [max(0.0, sum(map(mul, unit, sizes))) for unit in zip(*rows, strict=True)]

    def chance(self, signs: Signs) -> float:
        return 1 / (1 + exp(-sum(map(mul, self.hidden(signs), self.output))))

    @classmethod
    def read(cls, text: str) -> "Network":
        rows: dict[Sign, list[float]] = {}
        for line in text.strip().splitlines():
            sign, weights = line.split(":")
            name, *case = sign.split()
            rows[name, *map(int, case)] = [int(weight) / _SCALE for weight in weights.split()]
        return cls(rows, output=rows.pop(_OUTPUT))

    def write(self) -> str:
        return "\n".join(
            f"{' '.join(map(str, sign))}: {' '.join(str(round(w * _SCALE)) for w in weights)}"
            for sign, weights in [(_OUTPUT, self.output), *sorted(self.rows.items())]
        )


@dataclass(frozen=True, slots=True)
class Option:
    move: Move
    chance: float
    signs: Signs  # none for a move that wins at once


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
