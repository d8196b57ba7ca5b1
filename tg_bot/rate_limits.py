"""So many at once, and then so many a second."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Limit:
    burst: int
    per_second: float


@dataclass(slots=True)
class Allowance:
    limit: Limit
    full_at: float = 0

    def is_spent(self, now: float) -> bool:
        return self.full_at - now > (self.limit.burst - 1) / self.limit.per_second

    def take(self, now: float, weight: int = 1) -> bool:
        if self.is_spent(now):
            return False
        self.full_at = max(self.full_at, now) + weight / self.limit.per_second
        return True
