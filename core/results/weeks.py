"""A week's table: a point for each person beaten."""

from collections.abc import Sequence

from core.challenges.progress import day_of, end_of
from core.events import Outcome
from core.lobby import Seat

_MONDAY = 4  # the first one, in days from 1970


def week_of(unix_time: float) -> int:
    """Weeks begin on Monday, in UTC."""
    return (day_of(unix_time) - _MONDAY) // 7


def end_of_week(week: int) -> int:
    return end_of(_MONDAY + 7 * week + 6)


def points_won(seats: Sequence[Seat], outcome: Outcome | None) -> int:
    """By a game's winner. Computers and autopilot neither earn any nor give any."""
    if not (outcome and seats[outcome.winner].is_attended):
        return 0
    return sum(seat.is_attended for seat in seats) - 1
