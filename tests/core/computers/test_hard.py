import math

import pytest

from core import Card, Move, view
from core.computers import Level, choose, hard, signs
from core.computers.hard import Network
from core.computers.knowledge import Knowledge
from core.computers.weights import WEIGHTS
from tests.core.positions import FOUR_ITEMS, position, table


def choice(game):
    return choose(view(game, 0), Level.HARD, seed=1)


@pytest.mark.parametrize("safe", [Card.BONE, Card.APPLE])
def test_hard_lays_the_item_whose_zombies_have_all_been_seen(safe):
    hand = (Card.BONE, Card.APPLE, Card.RAT, Card.RAT, Card.COCKROACHES)
    tables = {0: table(Card.BAT, Card.TICKET)}
    game = position(*hand, tables=tables, players=4, discard=(safe.opposite,) * 3, turns_taken=8)
    assert choice(game) == Move(safe, 0)


def test_hard_keeps_the_zombie_that_can_stop_a_rival_and_throws_a_spare_one():
    hand = (Card.CHEF, Card.RAT, Card.RAT, Card.BOUQUET, Card.BOUQUET)
    tables = {0: table(Card.BOUQUET), 1: table(*FOUR_ITEMS[:3])}
    move = choice(position(*hand, tables=tables, players=4, turns_taken=12))
    assert move.card is not Card.CHEF or move.target == 1


def test_a_move_is_judged_by_the_hand_and_tables_that_it_leaves():
    game = position(Card.CHEF, Card.BONE, Card.APPLE, tables={1: table(*FOUR_ITEMS)})
    known = Knowledge(view(game, 0))
    collected = dict(signs.after(Move(Card.BONE, 0), known))
    stopped = dict(signs.after(Move(Card.CHEF, 1), known))
    assert {("plan", 4, 1), ("rival_need", 1), ("rival", 1, 0, 1)} <= set(collected)
    assert {("plan", 5, 2), ("rival_need", 2), ("rival", 2, 0, 0)} <= set(stopped)


def test_the_network_sums_signs_by_size_and_ignores_those_it_never_met():
    network = Network.read("output: 1000 1000\nneed 2: 500 -500\nspares: 250 0")
    seen = [(("need", 2), 1), (("spares",), 2), (("unheard of",), 9)]
    assert network.hidden(seen) == [1, 0]
    assert network.chance(seen) == pytest.approx(1 / (1 + math.exp(-1)))


def test_the_shipped_weights_are_what_the_network_writes():
    assert hard.fitted_network().write() == WEIGHTS.strip()
