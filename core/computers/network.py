"""A network with one hidden layer that turns the signs of a position into a chance to win."""

from dataclasses import dataclass
from math import exp
from operator import mul

from core.computers.signs import Sign, Signs

_OUTPUT = ("output",)
_SCALE = 1000  # weights are written as whole thousandths


@dataclass(frozen=True, slots=True)
class Network:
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
