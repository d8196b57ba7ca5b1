"""docs/computers.md has the ladder's figures from many more games."""

import pytest

from core.challenges.terms import STEPS
from core.simulation.experiment import Experiment, Strategy, play_game


def share_won(climber, number, games):
    step = STEPS[number]
    experiment = Experiment((climber, *map(Strategy, step.rivals)), rules=step.rules)
    return sum(play_game(experiment, n).outcome.winner == 0 for n in range(games)) / games


@pytest.mark.parametrize("climber", [Strategy.RANDOM, Strategy.COLLECTOR, Strategy.NORMAL])
@pytest.mark.slow
def test_the_ladder_gets_harder_for_every_style(climber):
    first, middle, last = (share_won(climber, *at) for at in ((1, 400), (6, 400), (10, 100)))
    assert first > middle > last and last <= 0.08


@pytest.mark.slow
def test_a_collector_wins_the_first_step_more_often_than_not():
    assert share_won(Strategy.COLLECTOR, 1, 1500) > 0.5
