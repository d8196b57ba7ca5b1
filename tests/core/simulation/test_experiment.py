from collections import Counter
from dataclasses import replace

import pytest

from core import Card, HouseRules, Victory, view
from core.simulation.experiment import Experiment, Strategy, choose, play_game
from core.simulation.report import summarise
from tests.core.positions import FOUR_ITEMS, position, table

EASY, NORMAL, _, COLLECTOR, STOPPER, RANDOM, ATTACKER, HOARDER = Strategy


def report_of(games, *strategies, **options):
    experiment = Experiment(strategies, **options)
    return summarise([play_game(experiment, number) for number in range(games)])


def cards_played(strategy, *hand, laid=0):
    game = position(*hand, tables={0: table(*FOUR_ITEMS[:laid])})
    return {choose(view(game, 0), strategy, seed).card for seed in range(30)}


def test_an_attacker_sends_a_zombie_whenever_it_can():
    assert cards_played(ATTACKER, Card.BONE, Card.DOG, Card.RAT, laid=4) == {Card.DOG, Card.RAT}
    assert cards_played(ATTACKER, Card.BONE) == {Card.BONE}


def test_a_hoarder_keeps_its_items_until_they_can_win():
    hand = (Card.BONE, Card.BONE, Card.APPLE, Card.BAT, Card.RAT)
    assert cards_played(HOARDER, *hand, laid=2) == {Card.RAT}
    assert cards_played(HOARDER, *hand, laid=3) == {Card.BONE, Card.APPLE}


def test_a_game_depends_only_on_the_seed_and_its_number():
    experiment = Experiment((RANDOM,) * 4, seed=5)
    forwards = [play_game(experiment, number) for number in range(5)]
    backwards = [play_game(experiment, number) for number in reversed(range(5))]
    assert forwards == backwards[::-1]
    assert len(set(forwards)) > 1


def test_neighbouring_seeds_share_no_games():
    first, second = (
        [play_game(Experiment((RANDOM,) * 4, seed), number) for number in range(5)]
        for seed in (0, 1)
    )
    assert first != second
    assert first[1:] != second[:-1]


def test_everyone_keeps_their_seat_unless_told_to_rotate():
    experiment = Experiment((EASY, NORMAL, RANDOM))
    assert experiment.seating(1) == (EASY, NORMAL, RANDOM)
    assert [replace(experiment, rotate=True).seating(n).index(EASY) for n in range(4)] == [
        0,
        1,
        2,
        0,
    ]


def test_a_game_between_stoppers_is_cut_off_and_nobody_wins_it():
    report = report_of(3, *[STOPPER] * 7, max_turns=60)
    assert (report.cut_off.count, report.median_turns.value) == (3, 60)
    assert not any(seat.count for seat in report.seats)


@pytest.mark.slow
def test_the_helicopter_ends_games_between_seven_stoppers():
    report = report_of(20, *[STOPPER] * 7, rules=HouseRules(helicopter=True))
    assert report.median_turns.value <= 120
    assert report.victories[Victory.HELICOPTER].count > 10


@pytest.mark.parametrize(
    ("players", "mean_moves", "escaped"), [(3, 32.7, 0.41), (5, 50.3, 0.54), (7, 65.5, 0.44)]
)
@pytest.mark.slow
def test_random_games_agree_with_a_separate_model_of_the_rules(players, mean_moves, escaped):
    report = report_of(250, *[RANDOM] * players)
    assert report.mean_moves.value == pytest.approx(mean_moves, rel=0.08)
    assert report.victories[Victory.ESCAPED].share.value == pytest.approx(escaped, abs=0.1)


@pytest.mark.slow
def test_seat_one_starts_and_so_wins_most_races():
    experiment = Experiment((COLLECTOR,) * 4)
    wins = Counter(play_game(experiment, number).outcome.winner for number in range(300))
    assert wins[0] > 1.4 * wins[3]
