"""The dice that a computer rolls on one turn."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from core.chance import roll

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Luck:
    """Chance that differs from turn to turn, so one seed can serve a whole game."""

    seed: int
    turn: int

    def pick(self, options: Sequence[T]) -> T:
        return options[roll(len(options), self.seed, f"computer {self.turn} picks")]

    def happens(self, chance: float, what: str) -> bool:
        return roll(1000, self.seed, f"computer {self.turn} {what}") < 1000 * chance


def luck_of(game_seed: int) -> int:
    """The seed of a game's computers. It tells nothing of the one that orders the deck."""
    return roll(2**63, game_seed, "computers")
