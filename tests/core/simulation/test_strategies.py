from collections import Counter

from core import Card, Move, view
from core.simulation.experiment import Strategy, choose
from tests.core.positions import FOUR_ITEMS, position, table


def choices(strategy, game, seeds=30):
    return Counter(choose(view(game, 0), strategy, seed) for seed in range(seeds))


def test_random_is_uniform_over_distinct_pairs_of_card_and_target():
    made = choices(Strategy.RANDOM, position(Card.BONE, Card.BONE, Card.BONE, Card.DOG), 600)
    assert set(made) == {Move(Card.BONE, 0), Move(Card.DOG, 1), Move(Card.DOG, 2)}
    assert all(160 <= count <= 240 for count in made.values())


def test_a_collector_adds_an_item_even_when_a_rival_is_about_to_escape():
    game = position(
        Card.APPLE, Card.BONE, Card.CHEF, tables={0: table(Card.DOG), 1: table(*FOUR_ITEMS)}
    )
    assert set(choices(Strategy.COLLECTOR, game)) == {Move(Card.APPLE, 0)}


def test_a_collector_with_nothing_to_add_plays_anything():
    game = position(Card.BONE, Card.CHEF, tables={0: table(Card.DOG)})
    assert set(choices(Strategy.COLLECTOR, game)) == set(view(game, 0).legal_moves)


def test_a_stopper_stops_the_leader_however_long_the_game_has_run():
    game = position(Card.APPLE, Card.CHEF, tables={2: table(*FOUR_ITEMS)}, turns_taken=999)
    assert set(choices(Strategy.STOPPER, game)) == {Move(Card.CHEF, 2)}
