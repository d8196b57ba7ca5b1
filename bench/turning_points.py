"""How often a game has a turning point, and how much more its advice wins than the move made."""

from dataclasses import replace
from functools import partial
from itertools import islice
from multiprocessing import Pool

from core import Game, HouseRules, Move, new_game, play, replay, view
from core.challenges.terms import PLAYER
from core.chance import shuffled
from core.results.turning_point import turning_point
from core.simulation.experiment import Strategy, choose

GAMES = 1000
FUTURES = 10  # of each of the two moves


def played_out(game: Game, style: Strategy) -> Game:
    while not game.outcome:
        its = style if game.turn == PLAYER else Strategy.NORMAL
        game, _ = play(game, choose(view(game, game.turn), its, game.seed))
    return game


def chance(then: Game, move: Move, style: Strategy) -> float:
    """With the deck shuffled anew, so that the game's own luck plays no part."""
    seeds = range(FUTURES * (then.seed + GAMES), FUTURES * (then.seed + GAMES + 1))
    futures = (replace(then, seed=n, deck=tuple(shuffled(then.deck, n, "future"))) for n in seeds)
    outcomes = (played_out(play(future, move)[0], style).outcome for future in futures)
    return sum(outcome.winner == PLAYER for outcome in outcomes if outcome) / FUTURES


def gain(style: Strategy, seed: int) -> float | None:
    game = played_out(new_game(4, seed, HouseRules(helicopter=True)), style)
    if not (point := turning_point(game, PLAYER)):
        return None
    then, _ = next(islice(replay(game), point.step, None))
    return chance(then, point.advised, style) - chance(then, point.played, style)


def main() -> None:
    with Pool() as pool:
        for style in (Strategy.RANDOM, Strategy.COLLECTOR, Strategy.NORMAL):
            gains = [one for one in pool.map(partial(gain, style), range(GAMES)) if one is not None]
            points = 100 * sum(gains) / len(gains)
            print(f"{style}: in {len(gains) / GAMES:.0%} of games, worth {points:+.0f} points")


if __name__ == "__main__":
    main()
