"""H1-H3: the house rules."""

import pytest

from core import Card, HouseRules, Move, Outcome, Victory, call_helicopter, new_game, play
from core.errors import HelicopterUnavailable, WrongPlayerCount
from core.events import HelicopterCircles
from tests.core.positions import FOUR_ITEMS, FOUR_ZOMBIES, ZOMBIE, position, table

HELICOPTER = HouseRules(helicopter=True)
QUICK = HouseRules(quick=True)
DUEL = HouseRules(duel=True)


def outcomes_of_a_turn(seeds=60, **set_up):
    """How games with different seeds stand after seat 0 plays a Bone."""
    games = (position(Card.BONE, seed=seed, **set_up) for seed in range(seeds))
    return [play(game, Move(Card.BONE, 0))[0].outcome for game in games]


@pytest.mark.parametrize(("turn", "circles"), [(35, False), (36, True)])
def test_h1_the_helicopter_circles_after_twelve_rounds(turn, circles):
    game = position(Card.BONE, rules=HELICOPTER, turns_taken=turn - 1)
    game, events = play(game, Move(Card.BONE, 0))
    assert game.helicopter_circling is circles
    assert (HelicopterCircles() in events) is circles


def test_h1_it_never_lands_on_the_turn_it_arrives():
    assert not any(outcomes_of_a_turn(rules=HELICOPTER, turns_taken=35))


def test_h1_it_does_not_come_by_itself_under_the_printed_rules():
    game, _ = play(position(Card.BONE, turns_taken=100), Move(Card.BONE, 0))
    assert not game.helicopter_circling


@pytest.mark.parametrize("players", [3, 7])
def test_h1_it_lands_about_once_a_round(players):
    outcomes = outcomes_of_a_turn(200 * players, players=players, helicopter_circling=True)
    assert 160 <= sum(map(bool, outcomes)) <= 240


def test_h1_it_takes_the_survivor_with_the_most_items():
    tables = {1: ZOMBIE, 2: table(Card.BAT, Card.TICKET, *FOUR_ZOMBIES)}
    outcomes = outcomes_of_a_turn(tables=tables, helicopter_circling=True)
    assert set(outcomes) == {None, Outcome(2, Victory.HELICOPTER)}


def test_h1_among_equals_it_takes_the_one_with_the_fewest_zombies():
    tables = {0: table(Card.RAT), 1: table(Card.BAT)}
    outcomes = outcomes_of_a_turn(tables=tables, helicopter_circling=True)
    assert set(outcomes) == {None, Outcome(1, Victory.HELICOPTER)}


def test_h1_on_a_tie_it_keeps_circling():
    assert not any(outcomes_of_a_turn(tables={1: table(Card.BAT)}, helicopter_circling=True))


def test_h1_five_items_still_escape_on_foot():
    outcomes = outcomes_of_a_turn(tables={0: table(*FOUR_ITEMS)}, helicopter_circling=True)
    assert set(outcomes) == {Outcome(0, Victory.ESCAPED)}


def test_h1_it_can_be_called_in_round_twelve_and_the_turn_stays():
    before = position(Card.BONE, turns_taken=33)
    game, events = call_helicopter(before)
    assert (game.round, game.helicopter_circling, events) == (12, True, (HelicopterCircles(),))
    assert (game.turn, game.hands) == (before.turn, before.hands)


@pytest.mark.parametrize(
    "why_not",
    [
        {"turns_taken": 32},
        {"turns_taken": 33, "rules": HELICOPTER},
        {"turns_taken": 33, "helicopter_circling": True},
        {"turns_taken": 33, "outcome": Outcome(0, Victory.ESCAPED)},
    ],
    ids=["too early", "on its way", "here already", "game over"],
)
def test_h1_a_call_is_refused(why_not):
    with pytest.raises(HelicopterUnavailable):
        call_helicopter(position(Card.BONE, **why_not))


def test_h2_in_a_quick_game_four_items_escape():
    game = position(Card.BONE, tables={0: table(*FOUR_ITEMS[:3])}, rules=QUICK)
    assert play(game, Move(Card.BONE, 0))[0].outcome == Outcome(0, Victory.ESCAPED)


def test_h2_in_a_quick_game_four_zombies_turn_you():
    game = position(Card.DOG, tables={2: table(*FOUR_ZOMBIES[:3])}, rules=QUICK)
    assert play(game, Move(Card.DOG, 2))[0].tables[2] is ZOMBIE


@pytest.mark.parametrize("players", [1, 3])
def test_h3_a_duel_is_for_two(players):
    with pytest.raises(WrongPlayerCount):
        new_game(players, seed=1, rules=DUEL)


@pytest.mark.parametrize("first", [0, 1])
def test_h3_either_duellist_can_be_told_to_start(first):
    assert new_game(2, seed=1, rules=DUEL, first=first).turn == first


def test_h3_turning_your_rival_wins_the_duel():
    game = position(Card.DOG, tables={1: table(*FOUR_ZOMBIES)}, players=2, rules=DUEL)
    assert play(game, Move(Card.DOG, 1))[0].outcome == Outcome(0, Victory.LAST_SURVIVOR)
