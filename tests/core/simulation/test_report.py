import pytest

from core import Outcome, Victory
from core.simulation.experiment import Result, Strategy
from core.simulation.report import Estimate, mean_of, median_of, share_of, summarise

HARD, EASY = Strategy.HARD, Strategy.EASY
RESULTS = [
    Result((HARD, EASY, EASY), 10, 11, Outcome(0, Victory.ESCAPED)),
    Result((EASY, HARD, EASY), 20, 22, Outcome(1, Victory.ESCAPED)),
    Result((EASY, EASY, HARD), 30, 33, Outcome(0, Victory.LAST_SURVIVOR)),
    Result((HARD, EASY, EASY), 100, 100, None),
]


def test_a_win_counts_for_the_seat_and_for_whoever_sat_in_it():
    report = summarise(RESULTS)
    assert [seat.count for seat in report.seats] == [2, 1, 0]
    assert (report.strategies[HARD].count, report.strategies[EASY].count) == (2, 1)


def test_players_of_one_level_split_its_share():
    report = summarise(RESULTS)
    assert report.strategies[HARD].share.value == 2 / 4
    assert report.strategies[EASY].share.value == 1 / 4 / 2


def test_a_game_that_was_cut_off_counts_with_the_length_it_reached():
    report = summarise(RESULTS)
    assert (report.mean_moves.value, report.median_moves.value, report.most_moves) == (40, 25, 100)
    assert report.median_turns.value == 27.5
    assert (report.cut_off.count, report.victories[Victory.ESCAPED].share.value) == (1, 0.5)


def test_the_order_of_results_makes_no_difference():
    assert summarise(RESULTS[::-1]) == summarise(RESULTS)


@pytest.mark.parametrize(
    ("hits", "trials", "bounds"),
    [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (10, 10, (0.7225, 1))],
)
def test_a_share_has_wilsons_interval(hits, trials, bounds):
    share = share_of(hits, trials)
    assert (share.low, share.high) == pytest.approx(bounds, abs=1e-4)
    assert 0 <= share.low <= share.value <= share.high <= 1


def test_a_mean_is_within_two_standard_errors():
    mean = mean_of([0, 10] * 50)
    assert (mean.low, mean.value, mean.high) == pytest.approx((4.015, 5, 5.985), abs=1e-3)


def test_the_median_of_a_hundred_lies_between_the_40th_and_the_61st():
    assert median_of(range(1, 101)) == Estimate(50.5, 40, 61)


def test_one_game_is_enough_for_a_report():
    assert summarise(RESULTS[:1]).median_moves == Estimate(10, 10, 10)
