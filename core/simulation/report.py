"""What the results of an experiment add up to, with 95% confidence intervals."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor, sqrt
from statistics import NormalDist, fmean, median, stdev

from core.events import Victory
from core.simulation.experiment import Result, Strategy

_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True, slots=True)
class Estimate:
    value: float
    low: float
    high: float

    def __truediv__(self, divisor: float) -> "Estimate":
        return Estimate(self.value / divisor, self.low / divisor, self.high / divisor)


@dataclass(frozen=True, slots=True)
class Tally:
    count: int
    share: Estimate


@dataclass(frozen=True, slots=True)
class Report:
    """A game that was cut off counts with the length it reached, and nobody wins it."""

    games: int
    mean_moves: Estimate
    median_moves: Estimate
    median_turns: Estimate
    most_moves: int
    victories: dict[Victory, Tally]
    cut_off: Tally
    seats: tuple[Tally, ...]
    # The share is for one player of the strategy, so it compares with a fair share.
    strategies: dict[Strategy, Tally]


def summarise(results: Sequence[Result]) -> Report:
    """Add up one or more results of the same experiment, in any order."""
    games, seating = len(results), results[0].seating
    moves = [result.moves for result in results]
    won = [(result.seating, result.outcome) for result in results if result.outcome]
    by_victory = Counter(outcome.victory for _, outcome in won)
    by_seat = Counter(outcome.winner for _, outcome in won)
    by_strategy = Counter(seated[outcome.winner] for seated, outcome in won)

    def tally(count: int, shared_by: int = 1) -> Tally:
        return Tally(count, share_of(count, games) / shared_by)

    return Report(
        games=games,
        mean_moves=mean_of(moves),
        median_moves=median_of(moves),
        median_turns=median_of([result.turns for result in results]),
        most_moves=max(moves),
        victories={victory: tally(by_victory[victory]) for victory in Victory},
        cut_off=tally(games - len(won)),
        seats=tuple(tally(by_seat[seat]) for seat in range(len(seating))),
        strategies={
            strategy: tally(by_strategy[strategy], shared_by=seating.count(strategy))
            for strategy in Strategy
            if strategy in seating
        },
    )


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
