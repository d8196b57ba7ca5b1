"""How long calls to Telegram take on this line."""

from collections import deque

REMEMBERED = 50
ENOUGH = 5
# The quickest call may itself have been slow one way, while the next is quick that way.
MARGIN = 0.015
LONGEST_SPREAD = 1


class Durations:
    """Too low a guess wastes a little of the overall limit, and too high a one draws a 429."""

    def __init__(self, at_most: float) -> None:
        self._at_most = at_most
        self._recent: deque[float] = deque(maxlen=REMEMBERED)

    def note(self, seconds: float) -> None:
        self._recent.append(seconds)

    @property
    def least(self) -> float:
        if len(self._recent) < ENOUGH:
            return 0
        return max(0, min(self._at_most, min(self._recent) - MARGIN))

    @property
    def spread(self) -> float:
        """How much longer than `least` nine calls in ten take."""
        if len(self._recent) < ENOUGH:
            return 0
        usual = sorted(self._recent)[(len(self._recent) - 1) * 9 // 10]
        return min(usual - self.least, LONGEST_SPREAD)
