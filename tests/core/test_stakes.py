import random

import pytest

from core import Card, HouseRules, Move, legal_moves, new_game, play, view
from core.stakes import Stake, stakes, stakes_of_card
from tests.core.positions import FOUR_ITEMS, FOUR_ZOMBIES, ZOMBIE, position, table


def test_of_two_zombies_only_the_one_with_a_matching_symbol_stops_an_escape():
    near = table(Card.UMBRELLA, *FOUR_ITEMS[:3])
    seen = view(position(Card.PIGEON, Card.RAT, tables={1: near, 2: table(*FOUR_ITEMS)}), 0)
    assert stakes_of_card(seen, Card.PIGEON) == {Stake.STOPS: [1]}
    assert stakes_of_card(seen, Card.RAT) == {}


def test_turning_the_last_rival_wins_but_not_for_a_zombie():
    tables = {1: table(*FOUR_ZOMBIES), 2: ZOMBIE}
    move = Move(Card.DOG, 1)
    assert stakes(view(position(Card.DOG, tables=tables), 0), move) == [Stake.WINS, Stake.TURNS]
    tables = {0: ZOMBIE, 1: table(*FOUR_ZOMBIES)}
    assert stakes(view(position(Card.DOG, tables=tables), 0), move) == [Stake.TURNS]


@pytest.mark.parametrize("quick", [False, True])
def test_every_stake_is_what_the_move_then_does(quick):
    luck, rules, met = random.Random(1), HouseRules(quick=quick), set()
    brink = rules.goal - 1
    for seed in range(30):
        game = new_game(3 + seed % 3, seed, rules)
        while not game.outcome:
            for move in legal_moves(game):
                after, is_mine = play(game, move)[0], move.target == game.turn
                was, now = game.tables[move.target], after.tables[move.target]
                happened = {
                    Stake.WINS: after.outcome and after.outcome.winner == game.turn,
                    Stake.STOPS: len(was.items) == brink and (not now or len(now.items) < brink),
                    Stake.TURNS: now is None,
                    Stake.SAVES: is_mine and len(was.zombies) == brink > len(now.zombies),
                }
                told = stakes(view(game, game.turn), move)
                assert told == [stake for stake in Stake if happened[stake]]
                met.update(told)
            game, _ = play(game, luck.choice(legal_moves(game)))
    assert met == set(Stake)
