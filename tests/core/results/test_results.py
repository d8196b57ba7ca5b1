from collections import Counter
from dataclasses import replace

import pytest

from core import Victory
from core.computers import Level
from core.lobby import Player
from core.results.highlights import Feat, highlights
from core.results.ratings import rate
from core.results.statistics import Achievement, Statistics, count_game
from core.results.story import story_of
from tests.support.games import PLAYERS, random_game

ROBOT = Player(-1, level=Level.EASY)


@pytest.fixture(scope="module")
def games():
    return [random_game(seed) for seed in range(150)]


@pytest.mark.slow
def test_a_win_has_at_most_two_highlights_and_each_is_true(games):
    seen = set()
    for game, steps in games:
        found = highlights(story_of(game))
        assert len(found) <= 2
        zombies = [move for _, move in steps if move.card.is_zombie]
        for highlight in found:
            seat, other, count = highlight.seat, highlight.other, highlight.count
            seen.add(highlight.feat)
            match highlight.feat:
                case Feat.COMEBACK:
                    assert seat == game.outcome.winner
                    assert count == max(len(state.tables[seat].zombies) for state, _ in steps) >= 3
                case Feat.GIFT:
                    assert steps[-1][1].seat == other and game.tables[other] is None
                case Feat.FEUD:
                    assert count == sum({m.seat, m.target} == {seat, other} for m in zombies)
                case Feat.SPOILER:
                    assert count == sum(
                        move.seat == seat and len(state.tables[move.target].items) == 4
                        for state, move in steps
                        if move.card.is_zombie and move.cancelled
                    )
                case Feat.SO_CLOSE:
                    assert len(game.tables[seat].items) == 4 and seat != game.outcome.winner
                case Feat.MAGNET:
                    received = Counter(move.target for move in zombies)
                    assert count == received[seat] == max(received.values())
    assert len(seen) >= 6


@pytest.mark.slow
def test_statistics_and_achievements_add_up_over_many_games(games):
    records, results = [Statistics()] * 3, []
    for game, _ in games:
        story = story_of(game)
        records = [count_game(records[n], story, PLAYERS[: game.players], n) for n in range(3)]
        results.append("W" if game.outcome.winner == 0 else "-")

    first = records[0]
    assert (first.games, first.wins) == (len(games), results.count("W"))
    assert first.best_streak == max(map(len, "".join(results).split("-")))
    assert first.turned == sum(game.tables[0] is None for game, _ in games)
    assert first.escapes == sum(
        game.outcome.winner == 0 and game.outcome.victory is not Victory.LAST_SURVIVOR
        for game, _ in games
    )
    senders = Counter(
        move.seat + 1
        for _, steps in games
        for _, move in steps
        if move.target == 0 and move.card.is_zombie
    )
    assert first.zombies_from == senders and first.nemesis == senders.most_common(1)[0][0]
    assert all(len(set(r.achievements)) == len(r.achievements) for r in records)
    earned = {feat for record in records for feat in record.achievements}
    assert earned >= set(Achievement) - {Achievement.SPOTLESS}


@pytest.mark.slow
def test_only_a_winner_who_never_had_a_zombie_is_spotless():
    verdicts = set()
    for game, steps in map(random_game, range(0, 1500, 5)):
        winner = game.outcome.winner
        record = count_game(Statistics(), story_of(game), PLAYERS[: game.players], winner)
        spotless = not any(state.tables[winner].zombies for state, _ in steps)
        assert (Achievement.SPOTLESS in record.achievements) == spotless
        verdicts.add(spotless)
    assert verdicts == {True, False}


def test_a_game_that_does_not_replay_still_counts_but_claims_nothing(games):
    game = replace(games[1][0], seed=12345)
    story, winner = story_of(game), game.outcome.winner
    counted = count_game(Statistics(), story, PLAYERS[: game.players], winner)
    assert highlights(story) == []
    assert counted.wins == 1 and Achievement.SPOTLESS not in counted.achievements


def test_an_upset_moves_ratings_more_than_an_expected_win():
    ann, bob, cat = PLAYERS[:3]
    standings = {}
    for _ in range(5):
        standings = rate(standings, [ann, bob, cat], winner=ann)
    expected, upset = (rate(standings, [ann, bob, cat], winner) for winner in (ann, bob))
    assert upset[2].rating - standings[2].rating > expected[1].rating - standings[1].rating > 0


def test_computers_neither_have_nor_move_ratings():
    ann, bob = PLAYERS[:2]
    assert rate({}, [ann, ROBOT], winner=ann) == {}
    both_lose = rate({}, [ann, bob, ROBOT], winner=ROBOT)
    assert [(s.rating, s.games, s.wins) for s in both_lose.values()] == [(1000, 1, 0)] * 2
