"""The CPU that a hard computer takes for a move, in games of every size."""

from statistics import median
from time import process_time

from core import HouseRules, new_game, play, view
from core.computers import Level, choose

GAMES = 50


def main() -> None:
    times = []
    for seed in range(GAMES):
        game = new_game(3 + seed % 5, seed, HouseRules(helicopter=True))
        while not game.outcome:
            start = process_time()
            move = choose(view(game, game.turn), Level.HARD, seed)
            times.append((process_time() - start) * 1000)
            game, _ = play(game, move)
    print(f"{len(times)} moves: median {median(times):.1f} ms, slowest {max(times):.1f} ms")


if __name__ == "__main__":
    main()
