from dataclasses import replace
from math import inf

from core import Card, HouseRules, Move, new_game, play, view
from core.computers import Level, choose, hard, signs
from core.computers.hard import Network
from core.computers.weights import WEIGHTS
from tests.core.positions import FOUR_ITEMS, position, table


def test_a_move_is_described_by_its_card_its_target_and_what_it_does():
    game = position(Card.CHEF, Card.BONE, Card.APPLE, tables={1: table(*FOUR_ITEMS)})
    moves = Move(Card.CHEF, 1), Move(Card.CHEF, 2), Move(Card.BONE, 0)
    now, (stop, burden, collect) = signs.read(view(game, 0), moves)
    assert (now.need, now.missing, now.least_need, now.stoppers) == (5, 3, 1, 1)
    assert stop[0] == burden[0] and (stop[0].takes_from, stop[0].takes_at_need) == (1, 1)
    assert (stop[1].its_need, burden[1].its_need, collect[1]) == (1, 5, signs.TargetSigns())
    assert (stop[2].stops, burden[2].burdens, collect[2].collects) == (1, 1, 1)


def test_no_two_signs_share_a_name_and_the_shipped_weights_know_each():
    assert len(set(signs.NAMES)) == len(signs.NAMES)
    known = {row.split()[0] for row in hard.trained_network().rows}
    assert known == {*signs.NAMES, "bias", "output"}


def test_the_network_sums_the_rows_of_a_moves_signs_and_a_win_outweighs_all():
    network = Network.read(
        "output: 1000 1000\nbias: 100 100\nneed 1: 500 -500\nis_zombie 1: 250 0\nage 5: 10 0"
    )
    game = position(Card.BONE, Card.DOG, tables={0: table(*FOUR_ITEMS)}, turns_taken=300)
    assert network.rate(view(game, 0)) == {
        Move(Card.BONE, 0): inf,
        Move(Card.DOG, 1): 0.86,
        Move(Card.DOG, 2): 0.86,
    }


def test_hard_plays_alike_whatever_the_others_hold():
    game = new_game(4, seed=2, rules=HouseRules(helicopter=True))
    while not game.outcome:
        hands = [hand if seat == game.turn else hand[:1] for seat, hand in enumerate(game.hands)]
        other = replace(game, hands=tuple(hands), deck=game.deck[::-1], seed=9)
        move = choose(view(game, game.turn), Level.HARD, seed=1)
        assert choose(view(other, game.turn), Level.HARD, seed=1) == move
        game, _ = play(game, move)


def test_the_shipped_weights_are_what_the_network_writes():
    assert hard.trained_network().write() == WEIGHTS.strip()
