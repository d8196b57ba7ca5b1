"""A new turn is stored as shown, so Redis need only hear of a page that is late to confirm it."""

import asyncio
from collections.abc import Callable


class Confirmation:
    """Of the latest frame that one page was sent."""

    def __init__(self, on_late: Callable[[], None]) -> None:
        self.given: int | None = None  # its stamp, once that has come back in time
        self.is_late = False
        self._on_late = on_late
        self._expected: int | None = None
        self._timer: asyncio.TimerHandle | None = None

    def expect(self, stamp: int | None, within: float = 0) -> None:
        """With None, the frame has no turn that is taken on trust."""
        if stamp == self._expected:
            return
        self._stop_waiting()
        self._expected, self.given = stamp, None
        if stamp is not None:
            self._timer = asyncio.get_running_loop().call_later(within, self._give_up)

    def take(self, stamp: int) -> bool:
        """False if that is not the one expected, and so is for Redis to hear."""
        if stamp == self._expected:
            self._stop_waiting()
            self.given = stamp
        return stamp == self._expected

    def _give_up(self) -> None:
        self._expected, self.is_late = None, True
        self._on_late()

    def _stop_waiting(self) -> None:
        if self._timer:
            self._timer.cancel()
