"""`python -m bench.deals` does the same for a year of deals."""

from dataclasses import replace
from functools import partial

import pytest

from core import new_game, play, view
from core.challenges.deals import TRIES, deal_from, searched_again
from core.challenges.progress import (
    LOSS,
    SLOWEST_WIN,
    FirstTry,
    Progress,
    Score,
    score_of,
    share_beaten,
)
from core.challenges.terms import PLAYER
from core.chance import luck_of
from core.computers import Level, choose
from core.simulation import experiment
from core.simulation.experiment import Strategy
from tests.support.challenges import KNOWN_DEAL, OUTDATED_DEAL, moves_to_par


def played(deal, own_move):
    game = new_game(deal.terms.players, deal.seed, deal.terms.rules, first=PLAYER)
    while not game.outcome:
        seen = view(game, game.turn)
        rival = game.turn != PLAYER and deal.terms.rivals[game.turn - 1]
        game, _ = play(game, choose(seen, rival, luck_of(deal.seed)) if rival else own_move(seen))
    return score_of(game)


@pytest.mark.parametrize("first_seed", [23, 30, 50])
@pytest.mark.slow
def test_its_line_makes_par_against_the_computers_and_a_computer_does_not(first_seed):
    deal = next(filter(None, map(deal_from, range(first_seed, first_seed + 10))))
    moves = iter(moves_to_par(deal))
    assert played(deal, lambda _: next(moves)) == Score(deal.par, won=True)
    for level in (Level.EASY, Level.NORMAL):
        score = played(deal, lambda seen, level=level: choose(seen, level, luck_of(deal.seed)))
        assert score.rank > deal.par


@pytest.mark.slow
def test_a_deal_that_plays_itself_is_passed_over(monkeypatch):
    passed_over = [seed for seed in range(4, 9) if not deal_from(seed)]
    monkeypatch.setattr("core.challenges.deals._wins_within", lambda *_: False)
    assert any(map(deal_from, passed_over))


LUCKY_SEED = 91  # only random play makes its par


def won_at_random(deal):
    seeds = range(luck_of(deal.seed), luck_of(deal.seed) + TRIES)
    tries = (partial(experiment.choose, strategy=Strategy.RANDOM, seed=seed) for seed in seeds)
    return any(played(deal, own_move).rank <= deal.par for own_move in tries)


@pytest.mark.slow
def test_a_deal_that_random_play_wins_at_par_is_passed_over():
    unchecked = searched_again(replace(KNOWN_DEAL, seed=LUCKY_SEED))
    assert won_at_random(unchecked) and not deal_from(LUCKY_SEED)
    assert not won_at_random(KNOWN_DEAL)


def test_a_line_holds_only_against_the_computers_that_it_was_found_against():
    assert KNOWN_DEAL.holds and not OUTDATED_DEAL.holds
    assert not replace(KNOWN_DEAL, line=KNOWN_DEAL.line[:-2]).holds


@pytest.mark.slow
def test_an_outdated_deal_keeps_its_cards_and_gets_a_line_that_makes_par():
    deal = searched_again(OUTDATED_DEAL)
    moves = iter(moves_to_par(deal))
    assert (deal.seed, deal.terms) == (OUTDATED_DEAL.seed, OUTDATED_DEAL.terms) and deal.holds
    assert played(deal, lambda _: next(moves)) == Score(deal.par, won=True)


def test_any_win_beats_any_loss_and_a_tie_beats_nobody():
    assert Score(400, won=True).rank == SLOWEST_WIN < Score(1, won=False).rank
    others = {6: 1, 7: 1, LOSS: 198}
    assert [share_beaten(Score(n, True), others) for n in (5, 6, 7)] == [100, 99, 99]
    assert share_beaten(Score(3, False), others) == 0 and share_beaten(Score(6, True), {}) is None


def test_a_clock_that_is_set_back_gives_no_second_first_try():
    assert Progress(last_try=FirstTry(10)).has_tried(9)
