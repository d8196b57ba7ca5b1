"""What every level does, and that each beats the one below."""

import pickle

import pytest

from core import Card, HouseRules, IllegalMove, Move, Outcome, Victory, new_game, play, view
from core.computers import Level, choose
from core.simulation.experiment import Experiment, Strategy, play_game
from core.simulation.report import summarise
from tests.core.positions import FOUR_ITEMS, FOUR_ZOMBIES, ZOMBIE, position, table

every_level = pytest.mark.parametrize("level", Level)
careful_levels = pytest.mark.parametrize("level", [Level.NORMAL, Level.HARD])


def choices(level, game):
    return {choose(view(game, 0), level, seed) for seed in range(20)}


@every_level
@pytest.mark.parametrize(
    ("players", "rules"),
    [
        (2, HouseRules(duel=True)),
        (3, HouseRules()),
        (5, HouseRules(quick=True, helicopter=True)),
        (7, HouseRules(helicopter=True)),
    ],
)
@pytest.mark.slow
def test_a_level_plays_whole_games_by_the_rules(level, players, rules):
    game = new_game(players, seed=players, rules=rules)
    while not game.outcome:
        game, _ = play(game, choose(view(game, game.turn), level, seed=1))


@every_level
def test_another_process_can_be_asked_and_gives_the_same_move(level):
    game = new_game(5, seed=3)
    call = (choose, view(game, game.turn), level, 9)
    function, *arguments = pickle.loads(pickle.dumps(call))
    assert function(*arguments) == choose(*call[1:])


@every_level
def test_there_is_no_move_to_choose_out_of_turn_or_after_the_end(level):
    over = position(Card.BONE, outcome=Outcome(1, Victory.ESCAPED))
    for seen in (view(position(Card.BONE), 1), view(position(Card.BONE)), view(over, 0)):
        with pytest.raises(IllegalMove):
            choose(seen, level, seed=1)


@every_level
def test_nobody_misses_an_escape(level):
    game = position(Card.CHEF, Card.BONE, tables={0: table(*FOUR_ITEMS), 1: table(*FOUR_ITEMS)})
    assert choices(level, game) == {Move(Card.BONE, 0)}


@careful_levels
def test_turning_the_last_rival_beats_collecting(level):
    game = position(Card.BONE, Card.DOG, tables={1: ZOMBIE, 2: table(*FOUR_ZOMBIES)})
    assert choices(level, game) == {Move(Card.DOG, 2)}


@careful_levels
def test_a_leader_is_stopped(level):
    game = position(Card.BONE, Card.CHEF, tables={1: table(*FOUR_ITEMS)})
    assert choices(level, game) == {Move(Card.CHEF, 1)}


@every_level
@pytest.mark.parametrize(
    ("card", "tables"),
    [
        (Card.BONE, {1: table(*FOUR_ITEMS)}),
        (Card.DOG, {1: table(*FOUR_ITEMS, *FOUR_ZOMBIES), 2: table(Card.BONE)}),
    ],
    ids=["the last item", "the last rival's last zombie"],
)
def test_a_zombie_player_hands_nobody_the_game_while_it_has_another_target(level, card, tables):
    assert choices(level, position(card, tables={0: ZOMBIE, **tables})) == {Move(card, 2)}


@every_level
def test_a_zombie_player_with_no_other_target_must_hand_it_over(level):
    game = position(Card.BONE, tables={0: ZOMBIE, 1: table(*FOUR_ITEMS), 2: table(Card.BONE)})
    assert choices(level, game) == {Move(Card.BONE, 1)}


def test_normal_sends_a_spare_zombie_to_whoever_lies_low():
    game = position(Card.DOG, Card.CHEF, tables={1: table(*FOUR_ITEMS[:3])})
    assert {move.target for move in choices(Level.NORMAL, game)} == {2}


def test_easy_does_not_notice_a_leader():
    game = position(Card.BONE, Card.CHEF, tables={1: table(*FOUR_ITEMS)})
    assert choices(Level.EASY, game) == set(view(game, 0).legal_moves)


def test_normal_tires_of_stopping_the_leader_but_never_quite_gives_up():
    game = position(Card.BONE, Card.CHEF, tables={1: table(*FOUR_ITEMS)}, turns_taken=200)
    made = [choose(view(game, 0), Level.NORMAL, seed) for seed in range(200)]
    assert 20 <= made.count(Move(Card.CHEF, 1)) <= 60


def test_normal_drives_off_a_zombie_when_one_more_would_turn_it():
    game = position(Card.BONE, Card.CHEESE, tables={0: table(*FOUR_ZOMBIES)})
    assert choices(Level.NORMAL, game) == {Move(Card.CHEESE, 0)}


def report_of(games, *strategies):
    experiment = Experiment(strategies, rotate=True)
    return summarise([play_game(experiment, number) for number in range(games)])


@pytest.mark.parametrize(
    ("better", "worse", "games"),
    [
        (Strategy.NORMAL, Strategy.EASY, 100),
        (Strategy.HARD, Strategy.NORMAL, 150),
        (Strategy.NORMAL, Strategy.COLLECTOR, 400),
        (Strategy.HARD, Strategy.COLLECTOR, 400),
        (Strategy.HARD, Strategy.HOARDER, 100),
    ],
)
@pytest.mark.slow
def test_one_wins_more_than_a_fair_share_against_three(better, worse, games):
    assert report_of(games, better, *[worse] * 3).strategies[better].share.low > 1 / 4


@pytest.mark.parametrize(
    ("level", "most", "games"), [(Strategy.NORMAL, 0.22, 400), (Strategy.HARD, 0.15, 200)]
)
@pytest.mark.parametrize("style", [Strategy.RANDOM, Strategy.ATTACKER, Strategy.HOARDER])
@pytest.mark.slow
def test_tapping_at_random_or_lying_low_loses(style, level, most, games):
    assert report_of(games, style, *[level] * 3).strategies[style].share.value <= most


@pytest.mark.parametrize("normals", [2, 4, 6])
@pytest.mark.slow
def test_games_with_normal_computers_do_not_drag(normals):
    report = report_of(30, Strategy.COLLECTOR, *[Strategy.NORMAL] * normals)
    assert report.median_moves.value <= 120
