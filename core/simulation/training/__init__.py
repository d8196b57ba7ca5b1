"""How hard's network is trained: by playing for its own win. Only this package needs NumPy."""

from collections.abc import Callable, Iterable
from copy import copy
from functools import partial
from multiprocessing import get_context
from multiprocessing.pool import MapResult

from core.computers.hard import Network
from core.simulation.training.learning import Learner
from core.simulation.training.self_play import Life, play_one

GAMES = 800_000  # for the shipped weights
BATCH = 500  # games between two lessons
LEARNING_RATE = 0.002  # it falls to zero by the last game


def train(
    games: int = GAMES, seed: int = 0, track: Callable[[range], Iterable[int]] = iter
) -> Network:
    """A new network, from nothing. The number of cores changes only how long it takes."""
    learner = Learner(seed)
    with get_context("spawn").Pool() as pool:

        def play_from(start: int) -> MapResult[list[Life]]:
            seeds = [f"training {seed} {n}" for n in range(start, min(start + BATCH, games))]
            return pool.map_async(partial(play_one, copy(learner.policy)), seeds)

        playing = play_from(0)
        for start in track(range(0, games, BATCH)):
            # The next batch is played during this one's lesson, so that no core waits.
            played, playing = playing, play_from(start + BATCH)
            lives = [life for lives in played.get() for life in lives]
            learner.learn(lives, LEARNING_RATE * (1 - start / games))
    return learner.network()
