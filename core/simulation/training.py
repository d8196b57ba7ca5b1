"""How hard's network is fitted: by playing, and comparing moves under the same luck.

Whether a game is won says little about one move in it, because the cards decide so much. So on
each turn the learner plays a round ahead from each of three moves, with the same deck and the same
dice for the rivals. Most of the luck cancels, and what differs is the worth of the moves.
"""

from random import Random
from statistics import fmean

from core.computers import hard
from core.computers.hard import Network
from core.computers.signs import Signs
from core.game import MAX_PLAYERS, PRINTED_RULES, Game, HouseRules
from core.rules import new_game, play
from core.simulation.experiment import Strategy, choose
from core.views import view

HIDDEN_UNITS = 32
LEARNING_RATE = 0.014  # falls to zero by the last game
OUTPUT_PACE = 0.3  # the output weights change on every step, so they take smaller ones
CONTRAST = 2  # an error between two moves counts this much more than one that they share
RACES = 0.92  # the share of games against three collectors
MAX_ROUNDS = 20

_LEARNER = 0
_USUAL_RIVALS = (Strategy.COLLECTOR, *[Strategy.NORMAL] * 3)
_ANY_RIVALS = (*_USUAL_RIVALS, Strategy.EASY, Strategy.STOPPER, Strategy.HARD)


def train(games: int, seed: int = 0) -> Network:
    """A new network, fitted from nothing."""
    dice = Random(seed)
    network = Network(
        rows={("base",): [0.2] * HIDDEN_UNITS},  # every unit starts switched on
        output=[0.3 if unit % 2 else -0.3 for unit in range(HIDDEN_UNITS)],
    )
    for number in range(games):
        _Lesson(network, dice, LEARNING_RATE * (1 - number / games)).play()
    return network


def _pick_table(dice: Random) -> tuple[list[Strategy], HouseRules]:
    """Who sits in each seat, the learner's included, and by which rules they play."""
    if dice.random() < RACES:
        return [Strategy.HARD, *[Strategy.COLLECTOR] * 3], PRINTED_RULES
    count = dice.randrange(1, MAX_PLAYERS)
    alike = dice.random() < 1 / 2
    rivals = [dice.choice(_USUAL_RIVALS)] * count if alike else dice.choices(_ANY_RIVALS, k=count)
    helicopter, quick = dice.random() < 1 / 3, dice.random() < 1 / 6
    return [Strategy.HARD, *rivals], HouseRules(helicopter, quick, duel=count == 1)


class _Lesson:
    """One game, which changes the network in place."""

    def __init__(self, network: Network, dice: Random, rate: float) -> None:
        self.network, self.dice, self.rate = network, dice, rate
        self.seating, self.rules = _pick_table(dice)

    def play(self) -> None:
        game = self._wait_for_turn(
            new_game(len(self.seating), self.dice.getrandbits(64), self.rules)
        )
        while _can_still_win(game) and game.round <= MAX_ROUNDS:
            options = self._options(game)
            if not options[0].signs:
                return
            tried = options[:3]
            if options[3:] and self.dice.random() < 1 / 2:  # or it never learns about bad moves
                tried[2] = self.dice.choice(options[3:])
            futures = [self._wait_for_turn(play(game, option.move)[0]) for option in tried]
            errors = [self._worth(f) - o.chance for f, o in zip(futures, tried, strict=True)]
            shared = fmean(errors)
            for option, error in zip(tried, errors, strict=True):
                self._nudge(option.signs, shared + CONTRAST * (error - shared))
            game = futures[0]

    def _options(self, game: Game) -> list[hard.Option]:
        return hard.options(view(game, game.turn), self.network)

    def _wait_for_turn(self, game: Game) -> Game:
        while _can_still_win(game) and game.turn != _LEARNER:
            strategy = self.seating[game.turn]
            if strategy is Strategy.HARD and game.tables[game.turn] is not None:
                move = self._options(game)[0].move  # the network as it is now, not as shipped
            else:
                move = choose(view(game, game.turn), strategy, game.seed)
            game, _ = play(game, move)
        return game

    def _worth(self, game: Game) -> float:
        if _can_still_win(game):
            return self._options(game)[0].chance
        return game.outcome is not None and game.outcome.winner == _LEARNER

    def _nudge(self, signs: Signs, error: float) -> None:
        """One step of gradient descent on the log loss."""
        rows, output, step = self.network.rows, self.network.output, self.rate * error
        for sign, _ in signs:
            if sign not in rows:
                rows[sign] = [self.dice.uniform(-0.1, 0.1) for _ in output]
        for unit, activity in enumerate(self.network.hidden(signs)):
            if activity:
                for sign, size in signs:
                    rows[sign][unit] += step * output[unit] * size
                output[unit] += OUTPUT_PACE * step * activity


def _can_still_win(game: Game) -> bool:
    return game.outcome is None and game.tables[_LEARNER] is not None
