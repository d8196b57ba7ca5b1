"""How far one person has come, and what they may know of today's deal."""

from dataclasses import dataclass, replace

from core.challenges.ladder import STEPS
from core.challenges.results import Score, Verdict
from core.challenges.terms import Daily, Terms

_DAY = 24 * 3600


def day_of(unix_time: float) -> int:
    return int(unix_time // _DAY)


def end_of(day: int) -> int:
    return (day + 1) * _DAY


@dataclass(frozen=True, slots=True)
class FirstTry:
    day: int
    score: Score | None = None  # None until it is over


@dataclass(frozen=True, slots=True)
class Progress:
    steps_won: int = 0
    last_try: FirstTry | None = None
    streak: int = 0  # days in a row, up to that of the last try
    # Each challenge has a lobby of its own, so that neither waits for another game.
    daily_lobby: str | None = None
    ladder_lobby: str | None = None
    left_groups: tuple[int, ...] = ()  # which keep their rating, and must not see their deals

    @property
    def highest_open(self) -> int:
        return min(self.steps_won + 1, len(STEPS))

    def has_tried(self, day: int) -> bool:
        """Also a day before the last try's, which only a clock that is set back can bring."""
        return self.last_try is not None and self.last_try.day >= day

    def score_on(self, day: int) -> Score | None:
        return self.last_try.score if self.last_try and self.last_try.day == day else None

    def streak_on(self, day: int) -> int:
        """It stands for as long as that day's deal could add to it."""
        return self.streak if self.has_tried(day - 1) else 0

    def with_first_try(self, day: int) -> "Progress":
        return replace(self, last_try=FirstTry(day), streak=self.streak_on(day) + 1)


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
