"""What the results of an experiment add up to."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from core.events import Victory
from core.simulation.experiment import Result
from core.simulation.intervals import Estimate, mean_of, median_of, share_of
from core.simulation.strategies import Strategy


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
