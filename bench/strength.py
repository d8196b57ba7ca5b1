"""The table in docs/computers.md: every style against every level, and hard against every style."""

from functools import cache, partial
from multiprocessing import Pool

from core import HouseRules
from core.computers import Level
from core.simulation.experiment import Experiment, Strategy, play_game

GAMES = {4: 2000, 2: 500, 3: 500, 7: 500}  # for each figure, by the number of players
MAX_TURNS = 600


@cache
def wins(one: Strategy, others: Strategy, players: int, helicopter: bool) -> str:
    """In per cent. Among its like a player has a fair share, so that is not played."""
    if one is others:
        return "–"
    rules = HouseRules(helicopter, duel=players == 2)
    experiment = Experiment((one, *[others] * (players - 1)), 0, rules, True, MAX_TURNS)
    with Pool() as pool:
        results = pool.map(partial(play_game, experiment), range(GAMES[players]))
    won = sum(game.seating[game.outcome.winner] is one for game in results if game.outcome)
    return f"{100 * won / len(results):.0f}"


def main() -> None:
    levels = [Strategy(level) for level in Level]
    print("| Players | Style |", *(f"Against {level} |" for level in levels), "Hard against it |")
    print("|--:|---|" + "--:|" * (len(levels) + 1))
    for players in GAMES:
        for style in Strategy:
            pairs = [*((style, level) for level in levels), (Strategy.HARD, style)]
            cells = (f"{wins(*two, players, False)} / {wins(*two, players, True)}" for two in pairs)
            print("|", " | ".join((str(players), style, *cells)), "|", flush=True)


if __name__ == "__main__":
    main()
