"""What this process has lately read and written. Nothing is sent on its word alone."""

import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from cachetools import LRUCache

from core.lobby import Moment

RECORDS = 3_000  # a game in the Mini App takes four
COMMITS = 256


class Record(NamedTuple):
    version: str  # empty if there is no such record
    value: Any


@dataclass(frozen=True, slots=True)
class OwnCommit:
    """The records as it leaves them. Only its event on the channel proves that it was made."""

    values: Mapping[str, Any]
    now: Moment
    sent_at: float  # by `time.monotonic`


class Recent:
    def __init__(self) -> None:
        self.records: LRUCache[str, Record] = LRUCache(RECORDS)
        self.commits: LRUCache[str, OwnCommit] = LRUCache(COMMITS)
        self._moment, self._noted_at = Moment(0, 0), 0.0

    def note_time(self, now: Moment) -> None:
        self._moment, self._noted_at = now, time.monotonic()

    def guess_time(self) -> Moment:
        """It is wrong if the deadline clock has stood still."""
        since = time.monotonic() - self._noted_at
        return Moment(round(self._moment.clock + since, 3), round(self._moment.wall + since, 3))
