"""Estimates with 95% confidence intervals."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor, sqrt
from statistics import NormalDist, fmean, median, stdev

_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True, slots=True)
class Estimate:
    value: float
    low: float
    high: float

    def __truediv__(self, divisor: float) -> "Estimate":
        return Estimate(self.value / divisor, self.low / divisor, self.high / divisor)


def share_of(hits: int, trials: int) -> Estimate:
    """Wilson's interval, which stays sound near 0 and 1."""
    centre = (hits + _Z**2 / 2) / (trials + _Z**2)
    margin = _Z * sqrt(hits * (trials - hits) / trials + _Z**2 / 4) / (trials + _Z**2)
    share = hits / trials
    # At the ends, rounding must not push a bound past the share or out of range.
    return Estimate(share, min(share, max(0, centre - margin)), max(share, min(1, centre + margin)))


def mean_of(sample: Sequence[int]) -> Estimate:
    mean = fmean(sample)
    margin = _Z * stdev(sample) / sqrt(len(sample)) if len(sample) > 1 else 0
    return Estimate(mean, mean - margin, mean + margin)


def median_of(sample: Sequence[int]) -> Estimate:
    """Bounded by ranks, since the lengths of games are far from a bell curve."""
    ordered, last = sorted(sample), len(sample) - 1
    ranks = _Z * sqrt(len(sample)) / 2
    low, high = max(0, floor(last / 2 - ranks)), min(last, ceil(last / 2 + ranks))
    return Estimate(median(ordered), ordered[low], ordered[high])
