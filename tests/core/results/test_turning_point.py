from dataclasses import replace
from itertools import pairwise

import pytest

from core import Card, HouseRules, legal_moves, new_game, play, replay, view
from core.computers import Level, choose, hard
from core.moves import ends_the_game
from core.results.turning_point import STANDS_OUT, turning_point
from core.simulation import experiment
from core.simulation.experiment import Strategy
from tests.support.challenges import KNOWN_DEAL


def played_as(style, seed):
    game = new_game(3, seed, HouseRules(helicopter=True), first=0)
    while not game.outcome:
        its = style if game.turn == 0 else Strategy.NORMAL
        game, _ = play(game, experiment.choose(view(game, game.turn), its, seed))
    return game


def with_a_missed_win():
    *_, (before, _), _ = replay(KNOWN_DEAL.at_par)
    other = next(move for move in legal_moves(before) if move.card.is_zombie)
    return before, other, play(before, other)[0]


def test_a_missed_win_is_the_turning_point():
    before, played, game = with_a_missed_win()
    point = turning_point(game, 0)
    assert (point.played, point.view_in(game)) == (played, view(before, 0))
    assert ends_the_game(before.tables, view(before, 0).effect(point.advised))


def test_autopilots_move_is_not_held_against_the_player():
    before, _, game = with_a_missed_win()
    point = turning_point(game, 0, played_for=(before.turns_taken,))
    assert point is None or point.view_in(game).turns_taken < before.turns_taken
    assert turning_point(game, 0, played_for=tuple(range(100))) is None


@pytest.mark.parametrize("seed", range(5))
def test_nothing_is_said_to_someone_who_plays_as_hard_does(seed):
    assert turning_point(played_as(Strategy.HARD, seed), 0) is None


@pytest.mark.parametrize("seed", range(12))
def test_it_is_the_widest_disagreement_and_only_if_that_stands_out(seed):
    game, gaps = played_as(Strategy.NORMAL if seed % 2 else Strategy.RANDOM, seed), {}
    states = [state for state, _ in replay(game)]
    for step, (then, after) in enumerate(pairwise(states)):
        if then.turn == 0 and then.tables[0] and not (after.outcome and after.outcome.winner == 0):
            ratings = hard.rate(view(then, 0))
            (made,) = (move for move in ratings if play(then, move)[0] == after)
            gaps[step] = max(ratings.values()) - ratings[made]
    point = turning_point(game, 0)
    assert (point is not None) == (max(gaps.values()) >= STANDS_OUT)
    if point:
        assert gaps[point.step] == max(gaps.values())
        assert point.advised == choose(point.view_in(game), Level.HARD, seed=0)


def test_a_game_that_does_not_replay_has_none():
    *_, game = with_a_missed_win()
    assert turning_point(replace(game, discard=(Card.DOG,)), 0) is None
