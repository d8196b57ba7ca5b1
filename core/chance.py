"""Randomness as a pure function of a seed.

The `random` module promises neither the same shuffle in the next Python nor that its output
hides its seed. A stored game needs both, so chance comes from a hash.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import shake_256
from typing import TypeVar

T = TypeVar("T")

_WIDTH = 8


def _noise(seed: int, purpose: str, size: int) -> bytes:
    return shake_256(f"{seed}/{purpose}".encode()).digest(size)


def shuffled(things: Sequence[T], seed: int, purpose: str) -> list[T]:
    """The same things in an order that only the seed and the purpose decide."""
    noise = _noise(seed, purpose, _WIDTH * len(things))
    order = sorted(range(len(things)), key=lambda i: noise[_WIDTH * i : _WIDTH * (i + 1)])
    return [things[i] for i in order]


def roll(sides: int, seed: int, purpose: str) -> int:
    """A number from 0 to `sides - 1`."""
    return int.from_bytes(_noise(seed, purpose, 2 * _WIDTH)) % sides


@dataclass(frozen=True, slots=True)
class Luck:
    """A computer's dice. They differ from turn to turn, so one seed can serve a whole game."""

    seed: int
    turn: int

    def pick(self, options: Sequence[T]) -> T:
        return options[roll(len(options), self.seed, f"computer {self.turn} picks")]

    def happens(self, chance: float, what: str) -> bool:
        return roll(1000, self.seed, f"computer {self.turn} {what}") < 1000 * chance


def luck_of(game_seed: int) -> int:
    """The seed of a game's computers. It tells nothing of the one that orders the deck."""
    return roll(2**63, game_seed, "computers")
