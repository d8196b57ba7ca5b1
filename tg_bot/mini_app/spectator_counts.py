"""Who watches a lobby, over all replicas. They tell each other, so no spectator is ever stored."""

import time
from collections.abc import Mapping

from tg_bot.screens.page.frames import Spectators
from tg_bot.store.pubsub import SpectatorCount

NAMED = 3
REPEAT_SECONDS = 10
FORGET_AFTER = 25  # a killed replica's
SHOW_EVERY = 1  # at most, or each of a crowd that arrives would cost everyone a frame


class SpectatorCounts:
    def __init__(self, replica: str) -> None:
        self.shown = Spectators(count=0, names=[])  # as the pages have it
        self._replica = replica
        self._heard: dict[str, tuple[SpectatorCount, float]] = {}
        self._told: tuple[int, tuple[str, ...]] | None = None
        self._told_at = self._shown_at = 0.0

    def own(self, names: Mapping[int, str]) -> SpectatorCount | None:
        """What this replica has to tell now, if anything."""
        now = time.monotonic()
        count = len(names), tuple(filter(None, names.values()))[:NAMED]
        if count == self._told and not (names and now - self._told_at >= REPEAT_SECONDS):
            return None
        is_first, self._told, self._told_at = self._told is None, count, now
        return SpectatorCount(self._replica, *count, is_first)

    def hear(self, spectator_count: SpectatorCount) -> bool:
        """Returns whether there is something to tell or show."""
        self._heard[spectator_count.replica] = spectator_count, time.monotonic()
        is_asked = spectator_count.is_first and spectator_count.replica != self._replica
        if is_asked:
            self._told_at = 0
        return is_asked or self._total() != self.shown

    def have_changed(self) -> bool:
        """If so, `shown` is brought up to date, and is for the caller to show."""
        total, now = self._total(), time.monotonic()
        if total == self.shown or now - self._shown_at < SHOW_EVERY:
            return False
        self.shown, self._shown_at = total, now
        return True

    def next_look(self, at_the_latest: float) -> float:
        return SHOW_EVERY if self._total() != self.shown else at_the_latest

    def _total(self) -> Spectators:
        since = time.monotonic() - FORGET_AFTER
        counts = [spectator_count for spectator_count, at in self._heard.values() if at > since]
        names = [name for spectator_count in counts for name in spectator_count.names]
        return Spectators(count=sum(one.count for one in counts), names=names[:NAMED])
