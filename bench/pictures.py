"""CPU time and size of the pictures. `--sample FILE` draws the README's board instead."""

import argparse
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median
from time import process_time

from core import Card, Game, HouseRules, Table, View, new_game, play, view
from core.cards import ITEMS, ZOMBIES
from core.computers.levels import Level, choose
from core.events import Played
from tg_bot.locales import Language, language
from tg_bot.screens.pictures import (
    Nameplate,
    draw_board,
    draw_hand,
    draw_how_to_play,
    draw_turn,
    draw_winner,
)

Drawing = Callable[[], bytes]

FAMILY = [Nameplate(name) for name in ("Mum", "Dad", "Granny", "Grandpa", "Sis", "Bro", "Auntie")]
HARD_NAMES = ("Бабушка ", "جدتي ", "奶奶和爷爷", "दादी ", "👩‍👩‍👧🇺🇦👍🏽", "Granny ", "คุณยาย ")
RUSSIAN = language("ru")


def states(players: int, seed: int) -> Iterator[Game]:
    game = new_game(players, seed, HouseRules(helicopter=True))
    yield game
    while not game.outcome:
        game, _ = play(game, choose(view(game, game.turn), Level.NORMAL, seed))
        yield game


def game_views(players: int, seed: int) -> Iterator[View]:
    return map(view, states(players, seed))


def turns(players: int) -> Iterator[Drawing]:
    for seed in range(3):
        for game in states(players, seed):
            if not game.outcome:
                yield partial(draw_turn, view(game, game.turn), FAMILY[:players], RUSSIAN)


def hands() -> Iterator[Drawing]:
    return (partial(draw_hand, view(new_game(3, seed), 0), RUSSIAN) for seed in range(30))


def boards(players: int) -> Iterator[Drawing]:
    for seed in range(3):
        for seen in game_views(players, seed):
            yield partial(draw_board, seen, FAMILY[:players], RUSSIAN)


def fullest(draw: Callable[[View, list[Nameplate], Language], bytes]) -> Iterator[Drawing]:
    """Every table one card from both ends, and long names in seven scripts, new each time."""
    tables = tuple(Table((ITEMS * 2)[n : n + 4], (ZOMBIES * 2)[n + 5 : n + 9]) for n in range(7))
    move = Played(1, tables[0].zombies[-1], 0)
    seen = replace(
        view(new_game(7, 0, first=0), 0), tables=tables, recent=(move,), helicopter_circling=True
    )
    for number in range(50):
        nameplates = [Nameplate(f"{number}{name * 30}"[:128]) for name in HARD_NAMES]
        yield partial(draw, seen, nameplates, RUSSIAN)


def winners() -> Iterator[Drawing]:
    for seed in range(30):
        *_, last = game_views(4, seed)
        yield partial(draw_winner, last, [Nameplate(f"Granny {seed}")] * 4, RUSSIAN)


def report(title: str, drawings: Iterator[Drawing]) -> None:
    times, sizes = [], []
    for draw in drawings:
        start = process_time()
        sizes.append(len(draw()) / 1000)
        times.append((process_time() - start) * 1000)
    first, *rest = times
    rest.sort()
    figures = (first, median(rest), rest[len(rest) * 95 // 100], rest[-1], max(sizes))
    print(f"{title:28}{len(times):6}", *(f"{figure:9.0f}" for figure in figures), flush=True)


def sample() -> bytes:
    tables = (
        Table((Card.BAT, Card.APPLE, Card.UMBRELLA, Card.CHEESE), (Card.DOG, Card.CHEF)),
        Table((Card.FLASHLIGHT, Card.BONE), (Card.PIGEON, Card.ROCKER, Card.RAT, Card.BRIDE)),
        Table((Card.BOUQUET, Card.HEADPHONES, Card.EXTINGUISHER), (Card.NEIGHBOUR, Card.MINER)),
        None,
        Table((Card.TICKET, Card.CHEESE), (Card.DOCTOR, Card.COCKROACHES, Card.DOG)),
    )
    seen = replace(
        view(new_game(5, 0)),
        tables=tables,
        recent=(Played(1, Card.CHEF, 0),),
        turn=2,
        turns_taken=62,
        deck_size=14,
        helicopter_circling=True,
    )
    return draw_board(seen, [*FAMILY[:4], Nameplate("Robot", computer=True)], language("en"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=Path, metavar="FILE")
    if file := parser.parse_args().sample:
        file.write_bytes(sample())
        return
    columns = ("first ms", "median ms", "p95 ms", "max ms", "max KB")
    print(f"{'':28}{'drawn':>6}", *(f"{column:>9}" for column in columns))
    report("turn, 7 players", turns(7))
    report("turn, 3 players", turns(3))
    report("fullest turn, new names", fullest(draw_turn))
    report("hand", hands())
    report("board, 7 players", boards(7))
    report("board, 3 players", boards(3))
    report("fullest board, new names", fullest(draw_board))
    report("winner", winners())
    report("how to play", (partial(draw_how_to_play, RUSSIAN) for _ in range(20)))


if __name__ == "__main__":
    main()
