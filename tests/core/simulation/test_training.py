import subprocess
import sys

import numpy as np
import pytest

from core import new_game, view
from core.computers import hard, signs
from core.simulation.experiment import Experiment, Strategy, play_game
from core.simulation.training import train
from core.simulation.training.learning import Learner
from core.simulation.training.model import encode
from core.simulation.training.self_play import play_one


@pytest.mark.slow
def test_a_short_training_learns_to_beat_random_play(monkeypatch):
    network = train(games=4000)
    monkeypatch.setattr(hard, "trained_network", lambda: network)
    experiment = Experiment((Strategy.HARD, *[Strategy.RANDOM] * 3), rotate=True)
    games = [play_game(experiment, number) for number in range(300)]
    assert sum(game.seating[game.outcome.winner] is Strategy.HARD for game in games) > 100


@pytest.mark.slow
def test_the_same_seed_trains_the_same_weights_on_any_number_of_cores():
    command = "from core.simulation.training import train; print(train(20, seed=1).write())"
    one_core = "import os; os.cpu_count = lambda: 1; " + command
    printed = subprocess.run([sys.executable, "-c", one_core], capture_output=True, text=True)
    assert printed.stdout.strip() == train(20, seed=1).write() != train(20, seed=2).write()


def test_hard_rates_moves_as_the_model_that_it_was_trained_as():
    learner = Learner(seed=0)
    learner.learn([life for n in range(40) for life in play_one(learner.policy, str(n))], 0.01)
    game = new_game(4, seed=1)
    seen = view(game, game.turn)
    position, of_moves = signs.read(seen, seen.legal_moves)
    rated, _ = learner.policy.run(encode(np.array([sum(its, position) for its in of_moves])))
    assert list(learner.network().rate(seen).values()) == pytest.approx(rated.tolist(), abs=0.01)
