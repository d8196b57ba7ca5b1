"""How a try at a deal went, by itself and among the day's others."""

from collections.abc import Mapping
from dataclasses import dataclass

from core.challenges.terms import PLAYER
from core.game import Game
from core.views import View

SLOWEST_WIN = 50  # any slower one ranks with it, so that a day has few different results
LOSS = SLOWEST_WIN + 1


@dataclass(frozen=True, slots=True)
class Score:
    rounds: int
    won: bool

    @property
    def rank(self) -> int:
        """Lower is better."""
        return min(self.rounds, SLOWEST_WIN) if self.won else LOSS


@dataclass(frozen=True, slots=True)
class Verdict:
    """On a first try."""

    score: Score
    beaten: int | None  # per cent of the others who have finished; None while nobody has
    streak: int


def score_of(game: Game | View) -> Score:
    """A game with no outcome has been given up."""
    if not game.outcome:
        return Score(game.round, won=False)
    return Score((game.turns_taken - 1) // len(game.tables) + 1, game.outcome.winner == PLAYER)


def share_beaten(score: Score, others: Mapping[int, int]) -> int | None:
    """`others` is how many have each rank. It is rounded down, so that 100 means all."""
    worse = sum(count for rank, count in others.items() if rank > score.rank)
    return 100 * worse // total if (total := sum(others.values())) else None
