"""A numbered series of games. Each depends on its number alone, so any process can play it."""

from dataclasses import dataclass
from enum import StrEnum

from core import computers, notation
from core.chance import Luck, roll
from core.computers import normal
from core.events import Outcome
from core.game import PRINTED_RULES, HouseRules, Move
from core.moves import Effect
from core.rules import new_game, play
from core.views import View, view

# Seven stoppers can go on for hours.
MAX_TURNS = 3000


class Strategy(StrEnum):
    """Who can sit in a game: the computer levels, and the yardsticks to measure them by."""

    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"
    COLLECTOR = "collector"
    STOPPER = "stopper"
    RANDOM = "random"
    ATTACKER = "attacker"
    HOARDER = "hoarder"


_LEVELS = {Strategy(level): level for level in computers.Level}


def choose(view: View, strategy: Strategy, seed: int) -> Move:
    if level := _LEVELS.get(strategy):
        return computers.choose(view, level, seed)
    return Luck(seed, view.turns_taken).pick(_liked(view, strategy) or view.legal_moves)


def _liked(view: View, yardstick: Strategy) -> list[Move]:
    """With none of these, a yardstick plays anything."""
    match yardstick:
        case Strategy.COLLECTOR:
            return _collecting(view)
        case Strategy.ATTACKER:
            return _attacking(view)
        case Strategy.HOARDER:
            items, table = _collecting(view), view.tables[view.turn]
            can_win = table is not None and len(table.items) + len(items) >= view.rules.goal
            return items if can_win else _attacking(view)
        case Strategy.STOPPER:
            return normal.best_moves(view, alert=True)
    return []


def _collecting(view: View) -> list[Move]:
    own = (move for move in view.legal_moves if move.target == view.seat)
    return [move for move in own if view.effect(move) is not Effect.CANCELS]


def _attacking(view: View) -> list[Move]:
    return [move for move in view.legal_moves if move.card.is_zombie]


@dataclass(frozen=True, slots=True)
class Experiment:
    """Seat 0 always starts, so that wins by seat show what a place in the order is worth."""

    strategies: tuple[Strategy, ...]
    seed: int = 0
    rules: HouseRules = PRINTED_RULES
    rotate: bool = False  # move everyone one seat on after each game
    max_turns: int = MAX_TURNS

    def seating(self, number: int) -> tuple[Strategy, ...]:
        shift = number % len(self.strategies) if self.rotate else 0
        return self.strategies[-shift:] + self.strategies[:-shift]


@dataclass(frozen=True, slots=True)
class Result:
    seating: tuple[Strategy, ...]
    moves: int  # cards played
    turns: int  # these include passes and the cards that zombie players had to discard
    outcome: Outcome | None  # None if the game was cut off


def play_game(experiment: Experiment, number: int) -> Result:
    seating = experiment.seating(number)
    seed = roll(2**64, experiment.seed, f"game {number}")
    game = new_game(len(seating), seed, experiment.rules, first=0)
    while not game.outcome and game.turns_taken < experiment.max_turns:
        game, _ = play(game, choose(view(game, game.turn), seating[game.turn], seed))
    return Result(seating, notation.count_moves(game.record), game.turns_taken, game.outcome)
