"""Hard rates each legal move with a small neural network, and makes the best."""

from dataclasses import dataclass
from functools import cache
from math import inf
from typing import NamedTuple

from core.chance import Luck
from core.computers import normal, signs
from core.computers.weights import WEIGHTS
from core.game import Move
from core.moves import ends_the_game
from core.views import View

SCALE = 1000  # weights are whole thousandths, so every machine rates a move alike


@dataclass(frozen=True, slots=True)
class Network:
    """One hidden layer. Its rows are named `bias`, `output`, and `need 3` for a sign's value."""

    rows: dict[str, list[int]]

    def rate(self, view: View) -> dict[Move, float]:
        """A survivor's moves. Only the differences mean anything, and a win is infinitely good."""
        moves, ratings = view.legal_moves, {}
        position, of_moves = signs.read(view, moves)
        total = cache(self._total)  # moves share their cards and targets
        for move, its in zip(moves, of_moves, strict=True):
            units = map(sum, zip(self.rows["bias"], *map(total, (position, *its)), strict=True))
            weighed = zip(units, self.rows["output"], strict=True)
            rating = sum([unit * weight for unit, weight in weighed if unit > 0]) / SCALE**2
            ratings[move] = inf if ends_the_game(view.tables, view.effect(move)) else rating
        return ratings

    def _total(self, group: NamedTuple) -> list[int]:
        """A zero has no row, and neither has a value that training never met."""
        cases = (f"{name} {min(n, signs.TOP):d}" for name, n in group._asdict().items() if n)
        zeros = [0] * len(self.rows["bias"])
        return list(map(sum, zip(zeros, *filter(None, map(self.rows.get, cases)), strict=True)))

    @classmethod
    def read(cls, text: str) -> "Network":
        lines = (line.split(":") for line in text.strip().splitlines())
        return cls({name: list(map(int, weights.split())) for name, weights in lines})

    def write(self) -> str:
        return "\n".join(f"{name}: {' '.join(map(str, row))}" for name, row in self.rows.items())


def choose(view: View, luck: Luck) -> Move:
    if view.tables[view.turn] is None:  # a zombie player has no chance left to improve
        return normal.choose(view, luck)
    ratings = rate(view)
    return max(ratings, key=ratings.__getitem__)


def rate(view: View) -> dict[Move, float]:
    return trained_network().rate(view)


@cache
def trained_network() -> Network:
    return Network.read(WEIGHTS)
