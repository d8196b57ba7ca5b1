"""Games in which the learner tries its moves, against itself and against every other style."""

from dataclasses import dataclass
from random import Random
from typing import TypeVar

import numpy as np

from core.cards import Card
from core.computers import signs
from core.game import Game, HouseRules, Move
from core.moves import ends_the_game
from core.rules import new_game, play
from core.simulation.experiment import Strategy, choose
from core.simulation.training.model import Counts, Floats, Model, encode
from core.views import View, view

T = TypeVar("T")

MAX_ROUNDS = 40  # a longer game is lost by all
SECRETS = 4  # how many signs only the critic gets

_LEARNER = Strategy.HARD
# Each of these is a weight: how often it comes up.
_PLAYERS = {2: 1, 3: 2, 4: 8, 5: 2, 6: 1, 7: 1}
# The learner alone among one style. A race against collectors is the hardest to get right.
_ALL_RIVALS = {
    Strategy.COLLECTOR: 42,
    Strategy.EASY: 8,
    Strategy.NORMAL: 3,
    Strategy.STOPPER: 3,
    Strategy.RANDOM: 1,
    Strategy.ATTACKER: 1,
    Strategy.HOARDER: 1,
}
# One of a style among learners, each of which plays for its own win.
_ONE_RIVAL = {
    Strategy.STOPPER: 8,
    Strategy.NORMAL: 7,
    Strategy.ATTACKER: 6,
    Strategy.HOARDER: 6,
    Strategy.RANDOM: 3,
    Strategy.EASY: 3,
    Strategy.COLLECTOR: 2,
}


@dataclass(frozen=True, slots=True)
class Decision:
    options: Counts  # the signs of each legal move
    chosen: int
    chance: float  # that it had of being chosen
    position: tuple[int, ...]  # for the critic


@dataclass(frozen=True, slots=True)
class Life:
    """One seat's game."""

    decisions: list[Decision]
    won: bool


def play_one(policy: Model, seed: str) -> list[Life]:
    dice = Random(seed)
    seating, rules = _pick_table(dice)
    game = new_game(len(seating), dice.getrandbits(64), rules)
    decisions: dict[int, list[Decision]] = {
        seat: [] for seat, strategy in enumerate(seating) if strategy is _LEARNER
    }
    while not game.outcome and game.round <= MAX_ROUNDS and any(game.tables[n] for n in decisions):
        seen, strategy = view(game, game.turn), seating[game.turn]
        if strategy is _LEARNER and game.tables[game.turn]:
            move = _try_a_move(policy, game, seen, dice, decisions[game.turn])
        else:
            move = choose(seen, strategy, game.seed)
        game, _ = play(game, move)
    winner = game.outcome.winner if game.outcome else None
    return [Life(made, won=seat == winner) for seat, made in decisions.items() if made]


def _pick_table(dice: Random) -> tuple[list[Strategy], HouseRules]:
    def pick(weights: dict[T, int]) -> T:
        return dice.choices(list(weights), list(weights.values()))[0]

    players, percent = pick(_PLAYERS), dice.random() * 100
    if percent < 60:
        others = [pick(_ALL_RIVALS)] * (players - 1)
    elif percent < 96:
        others = [pick(_ONE_RIVAL), *[_LEARNER] * (players - 2)]
    else:
        others = [dice.choice((_LEARNER, pick(_ONE_RIVAL))) for _ in range(players - 1)]
    helicopter, quick = dice.random() < 0.5, dice.random() < 0.15
    return [_LEARNER, *others], HouseRules(helicopter, quick, duel=players == 2)


def _try_a_move(policy: Model, game: Game, seen: View, dice: Random, made: list[Decision]) -> Move:
    moves = seen.legal_moves
    for move in moves:
        if ends_the_game(game.tables, seen.effect(move)):
            return move
    position, of_moves = signs.read(seen, moves)
    options = np.array([sum(its, position) for its in of_moves], np.int8)
    ratings, _ = policy.run(encode(options))
    odds: Floats = np.exp(ratings - ratings.max())
    [chosen] = dice.choices(range(len(moves)), odds.tolist())
    made.append(Decision(options, chosen, odds[chosen] / odds.sum(), position + _secrets(game)))
    return moves[chosen]


def _secrets(game: Game) -> tuple[int, ...]:
    """The critic may see the hands. It only tells luck from skill, and is not shipped."""
    mine = game.tables[game.turn]
    assert mine is not None
    missing, held = [signs.TOP], set[Card]()
    for seat, (table, hand) in enumerate(zip(game.tables, game.hands, strict=True)):
        if table and seat != game.turn:
            ready = signs.wanted(table).intersection(hand)
            missing.append(game.rules.goal - len(table.items) - len(ready))
            held.update(hand)
    ready = signs.wanted(mine).intersection(game.hands[game.turn])
    exposed = (sum(item.opposite in held for item in items) for items in (mine.items, ready))
    return *sorted(missing)[:2], *exposed
