import pytest

from core import Card, view
from core.computers import hard
from core.simulation.training import train
from tests.core.positions import FOUR_ITEMS, position, table


@pytest.mark.slow
def test_a_short_training_learns_that_it_is_better_to_lead_than_to_trail():
    network = train(games=60)

    def chance(leader):
        game = position(Card.RAT, Card.DOG, tables={leader: table(*FOUR_ITEMS)}, players=4)
        return hard.options(view(game, 0), network)[0].chance

    assert chance(leader=0) > chance(leader=1) + 0.1


def test_the_same_seed_fits_the_same_weights():
    assert train(games=2, seed=1) == train(games=2, seed=1) != train(games=2, seed=2)
