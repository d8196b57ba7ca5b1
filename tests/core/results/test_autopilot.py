"""What autopilot does is not its owner's doing."""

import pytest

from core.results.highlights import Feat, highlights
from core.results.ratings import rate
from core.results.statistics import Achievement, Statistics, count_game, count_given_up
from core.results.story import story_of
from tests.support.games import PLAYERS, random_game

GAME, _ = random_game(0)


@pytest.fixture(scope="module")
def games():
    return [random_game(seed)[0] for seed in range(150)]


def counted(game, seat, old=None, played_for=(), on_autopilot=False):
    story, players = story_of(game, played_for), PLAYERS[: game.players]
    return count_game(old or Statistics(), story, players, seat, on_autopilot)


def test_a_seat_that_ends_on_autopilot_has_lost():
    game, old = GAME, Statistics(games=9, wins=2, streak=2, best_streak=2)
    assert counted(game, game.outcome.winner, old).streak == 3

    new = counted(game, game.outcome.winner, old, range(999), on_autopilot=True)
    assert (new.games, new.wins, new.streak, new.achievements) == (10, 2, 0, ())


def test_its_win_moves_no_rating():
    standings = rate({}, PLAYERS[:3], PLAYERS[0], by_autopilot=True)
    assert [(one.rating, one.games, one.wins) for one in standings.values()] == [(1000, 1, 0)] * 3


@pytest.mark.slow
def test_achievements_count_only_ones_own_moves(games):
    by_moves = {Achievement.SPOILER, Achievement.DEFENDER, Achievement.KINGMAKER}

    def earned(played_for):
        seats = ((game, seat) for game in games for seat in range(game.players))
        return {feat for one in seats for feat in counted(*one, None, played_for).achievements}

    assert earned(played_for=()) >= by_moves
    assert not earned(played_for=range(999)) & by_moves


@pytest.mark.slow
def test_highlights_count_only_ones_own_moves(games):
    by_moves = {Feat.SPOILER, Feat.DEFENDER, Feat.FEUD, Feat.GIFT}

    def told(played_for):
        return {one.feat for game in games for one in highlights(story_of(game, played_for))}

    assert told(played_for=()) >= by_moves
    assert not told(played_for=range(999)) & by_moves


def test_a_regular_has_finished_ten_games_of_their_own():
    nine = Statistics(games=9)
    assert Achievement.REGULAR in counted(GAME, 0, nine).achievements

    eight = Statistics(games=8)
    for old in (count_given_up(eight), counted(GAME, 0, eight, on_autopilot=True)):
        assert Achievement.REGULAR not in counted(GAME, 0, old).achievements
