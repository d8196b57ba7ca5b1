"""`python -m bench.deals` does the same for a year of deals."""

import pytest

from core import new_game, play, view
from core.challenges.deals import deal_from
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
from tests.support.challenges import moves_to_par


def played(deal, own_move):
    game = new_game(deal.terms.players, deal.seed, deal.terms.rules, first=PLAYER)
    while not game.outcome:
        seen = view(game, game.turn)
        rival = game.turn != PLAYER and deal.terms.rivals[game.turn - 1]
        game, _ = play(game, choose(seen, rival, luck_of(deal.seed)) if rival else own_move(seen))
    return score_of(game)


@pytest.mark.parametrize("first_seed", [0, 10, 20])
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


def test_any_win_beats_any_loss_and_a_tie_beats_nobody():
    assert Score(400, won=True).rank == SLOWEST_WIN < Score(1, won=False).rank
    others = {6: 1, 7: 1, LOSS: 198}
    assert [share_beaten(Score(n, True), others) for n in (5, 6, 7)] == [100, 99, 99]
    assert share_beaten(Score(3, False), others) == 0 and share_beaten(Score(6, True), {}) is None


def test_a_clock_that_is_set_back_gives_no_second_first_try():
    assert Progress(last_try=FirstTry(10)).has_tried(9)
