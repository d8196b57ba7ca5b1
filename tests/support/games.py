"""Whole games played by chance."""

import random

from core import HouseRules, legal_moves, new_game, play
from core.events import Played
from core.lobby import Player

PLAYERS = [Player(id) for id in range(1, 8)]


def random_game(seed):
    """The finished game, and each state with the card played from it, noted as it went."""
    luck, steps = random.Random(seed), []
    game = new_game(3 + seed % 5, seed, HouseRules(helicopter=seed % 3 == 0))
    while not game.outcome:
        after, events = play(game, luck.choice(legal_moves(game)))
        steps.append((game, next(event for event in events if isinstance(event, Played))))
        game = after
    return game, steps
