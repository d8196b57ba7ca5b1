"""What a measure takes, and what it yields."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Size:
    """At 1 the counts and times are those of the targets."""

    scale: float = 1
    profile: Path | None = None

    def __call__(self, full: int) -> int:
        return max(1, round(full * self.scale))


@dataclass(frozen=True, slots=True)
class Row:
    measure: str
    value: float
    unit: str = ""
    target: float | None = None  # the most that it may be
    detail: str = ""
    at_least: bool = False  # the target is the least instead
