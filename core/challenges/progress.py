"""How a try at a deal went, how far one person has come, and what they may know of today's deal."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from core.challenges.terms import PLAYER, STEPS, Daily, Terms
from core.game import Game
from core.views import View

_DAY = 24 * 3600
# Whoever plays daily by their own clock is always within it, wherever midnight in UTC falls.
STREAK_LASTS = 2 * _DAY
SLOWEST_WIN = 50  # any slower one ranks with it, so that a day has few different results
LOSS = SLOWEST_WIN + 1


def day_of(unix_time: float) -> int:
    return int(unix_time // _DAY)


def end_of(day: int) -> int:
    return (day + 1) * _DAY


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


@dataclass(frozen=True, slots=True)
class FirstTry:
    day: int
    score: Score | None = None  # None until it is over


@dataclass(frozen=True, slots=True)
class Progress:
    steps_won: int = 0
    last_try: FirstTry | None = None
    streak: int = 0  # first tries in a row
    # Each challenge has a lobby of its own, so that neither waits for another game.
    daily_lobby: str | None = None
    ladder_lobby: str | None = None
    left_groups: tuple[int, ...] = ()  # which keep their rating, and must not see their deals
    began_at: float | None = None  # their last game at a deal, practice included, in Unix time

    @property
    def highest_open(self) -> int:
        return min(self.steps_won + 1, len(STEPS))

    def has_tried(self, day: int) -> bool:
        """Also a day before the last try's, which only a clock that is set back can bring."""
        return self.last_try is not None and self.last_try.day >= day

    def score_on(self, day: int) -> Score | None:
        return self.last_try.score if self.last_try and self.last_try.day == day else None

    def streak_at(self, unix_time: float) -> int:
        """Where only the day of their last game is known, it began as late as it can have."""
        began_at = self.began_at or (end_of(self.last_try.day) if self.last_try else 0)
        return self.streak if unix_time - began_at < STREAK_LASTS else 0

    def with_game(self, unix_time: float, counts: bool) -> "Progress":
        """Practice keeps the streak alive, and only a first try adds to it."""
        last_try = FirstTry(day_of(unix_time)) if counts else self.last_try
        streak = self.streak_at(unix_time) + counts
        return replace(self, last_try=last_try, streak=streak, began_at=unix_time)


@dataclass(frozen=True, slots=True)
class DailyView:
    """It has no place for the seed or the line."""

    day: int
    par: int | None  # None while the deal is being looked for
    terms: Terms | None
    verdict: Verdict | None
    streak: int
    under_way: Daily | None  # the game to go on with before any other
    open_lines: tuple[int, ...]  # the days whose par may be seen
    is_reminded: bool
    has_tried: bool = False  # even if that try has been forgotten, and left no verdict
