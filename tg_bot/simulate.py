"""`zombie-bot simulate`: many games between computers, with no Telegram and no Redis.

The bot's start imports this module, so whatever only a simulation needs is imported on use.
"""

import json
import os
import signal
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, replace
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

import typer

from core import HouseRules, Victory
from core.challenges.ladder import STEPS
from core.simulation import Experiment, Report, Result, Strategy, play_game, summarise
from core.simulation.experiment import MAX_TURNS
from core.simulation.report import Estimate, Tally

if TYPE_CHECKING:
    from rich.table import Table

_USUAL_PLAYERS = 4
_LEVELS = ", ".join(Strategy)
_VICTORIES = {
    Victory.ESCAPED: "Escaped",
    Victory.LAST_SURVIVOR: "Last survivor",
    Victory.HELICOPTER: "Helicopter",
}


class _BadOptions(ValueError):
    """Says in one line what is wrong and what would be right."""


def simulate(
    players: Annotated[
        int | None, typer.Option(help="3 to 7. Default: one for each of --levels, or 4.")
    ] = None,
    games: Annotated[int, typer.Option(help="How many games to play.")] = 1000,
    seed: Annotated[int, typer.Option(help="The same seed gives the same results.")] = 0,
    levels: Annotated[
        str, typer.Option(help=f"A comma list, one for each seat or one for all: {_LEVELS}.")
    ] = Strategy.NORMAL.value,
    rotate: Annotated[
        bool, typer.Option("--rotate", help="Move everyone one seat on after each game.")
    ] = False,
    helicopter: Annotated[
        bool, typer.Option("--helicopter", help="House rule: it comes after 12 rounds.")
    ] = False,
    quick: Annotated[
        bool, typer.Option("--quick", help="House rule: 4 items escape, 4 zombies turn.")
    ] = False,
    duel: Annotated[bool, typer.Option("--duel", help="House rule: two players.")] = False,
    max_turns: Annotated[int, typer.Option(help="Cut off a game after this many.")] = MAX_TURNS,
    jobs: Annotated[
        int | None, typer.Option(help="Processes to play in. Default: one for each core.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, not tables.")] = False,
    ladder: Annotated[
        bool, typer.Option("--ladder", help="Play --games on each step of the ladder, in seat 1.")
    ] = False,
) -> None:
    """Play many games between computers, and report their length and who wins. Seat 1 starts."""
    rules = HouseRules(helicopter=helicopter, quick=quick, duel=duel)
    try:
        for option, value in (("--games", games), ("--max-turns", max_turns), ("--jobs", jobs)):
            if value is not None and value < 1:
                raise _BadOptions(f"{option} must be at least 1, not {value}.")
        if ladder and ("," in levels or players is not None or rotate or rules != HouseRules()):
            raise _BadOptions("each step has its own seats and rules. --ladder takes one level.")
        experiment = Experiment(_seat(levels, players, rules), seed, rules, rotate, max_turns)
    except _BadOptions as problem:
        typer.echo(f"Error: {problem}", err=True)
        raise typer.Exit(2) from None
    experiments = _on_each_step(experiment) if ladder else [experiment]
    jobs = min(jobs or games, _cores(), games)
    reports = {one: summarise(_play_with_progress(one, games, jobs)) for one in experiments}
    if as_json:
        found = [_as_json(one, report) for one, report in reports.items()]
        typer.echo(json.dumps(found if ladder else found[0], indent=2))
    elif ladder:
        _print_ladder(reports)
    else:
        _print(experiment, reports[experiment])


def _on_each_step(experiment: Experiment) -> list[Experiment]:
    climber = experiment.strategies[0]
    return [
        replace(experiment, strategies=(climber, *map(Strategy, step.rivals)), rules=step.rules)
        for step in STEPS.values()
    ]


def _seat(levels: str, players: int | None, rules: HouseRules) -> tuple[Strategy, ...]:
    names = [name.strip().lower() for name in levels.split(",")]
    for name in names:
        if name not in list(Strategy):
            raise _BadOptions(f"there is no level {name!r}. Choose from {_LEVELS}.")
    if players is None:
        players = len(names) if len(names) > 1 else min(_USUAL_PLAYERS, rules.max_players)
    if not rules.min_players <= players <= rules.max_players:
        allowed = "--duel is for 2 players" if rules.duel else "a game takes 3 to 7 (2 with --duel)"
        raise _BadOptions(f"cannot seat {players}: {allowed}.")
    if len(names) == 1:
        names *= players
    if len(names) != players:
        raise _BadOptions(
            f"--levels names {len(names)} seats, but --players is {players}. "
            "Give one level for each seat, or one for all."
        )
    return tuple(map(Strategy, names))


# Playing


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):  # a container may allow fewer than the machine has
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _play_with_progress(experiment: Experiment, games: int, jobs: int) -> list[Result]:
    from rich.console import Console
    from rich.progress import track

    results = _play(experiment, games, jobs)
    return list(track(results, "Playing", total=games, console=Console(stderr=True)))


def _play(experiment: Experiment, games: int, jobs: int) -> Iterator[Result]:
    from multiprocessing import get_context

    play = partial(play_game, experiment)
    if jobs == 1:
        yield from map(play, range(games))
        return
    # Forking is unsafe beside the progress bar's thread. Ctrl-C is left to this process,
    # which ends the workers on its way out.
    ignore_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_IGN)
    with get_context("spawn").Pool(jobs, initializer=ignore_ctrl_c) as pool:
        yield from pool.imap_unordered(play, range(games), chunksize=min(16, games // jobs))


# Reporting


def _as_json(experiment: Experiment, report: Report) -> dict[str, Any]:
    def tally(of: Tally) -> dict[str, Any]:
        return {"count": of.count, "share": of.share.value, "interval": interval(of.share)}

    def interval(of: Estimate) -> list[float]:
        return [of.low, of.high]

    endings = [*report.victories.items(), ("cut_off", report.cut_off)]
    return {
        "games": report.games,
        "players": len(experiment.strategies),
        "levels": experiment.strategies,
        "seed": experiment.seed,
        "rotate": experiment.rotate,
        "house_rules": asdict(experiment.rules),
        "max_turns": experiment.max_turns,
        "mean_moves": report.mean_moves.value,
        "mean_moves_interval": interval(report.mean_moves),
        "median_moves": report.median_moves.value,
        "median_moves_interval": interval(report.median_moves),
        "median_turns": report.median_turns.value,
        "median_turns_interval": interval(report.median_turns),
        "most_moves": report.most_moves,
        "escaped_share": report.victories[Victory.ESCAPED].share.value,
        "wins_by_seat": [seat.count for seat in report.seats],
        "endings": {name: tally(of) for name, of in endings},
        "seats": [tally(seat) for seat in report.seats],
        "wins_by_level": {level: tally(of) for level, of in report.strategies.items()},
    }


def _print(experiment: Experiment, report: Report) -> None:
    from rich.console import Console

    house_rules = [name for name, on in asdict(experiment.rules).items() if on]
    fair_share = 1 / len(experiment.strategies)
    lengths = {
        "Mean moves": report.mean_moves,
        "Median moves": report.median_moves,
        "Median turns": report.median_turns,
    }
    endings = {_VICTORIES[victory]: of for victory, of in report.victories.items() if of.count}
    if report.cut_off.count:
        endings[f"Cut off at {experiment.max_turns} turns"] = report.cut_off
    seats = {
        f"{seat + 1}" if experiment.rotate else f"{seat + 1} {experiment.strategies[seat]}": of
        for seat, of in enumerate(report.seats)
    }
    levels = {level.value: of for level, of in report.strategies.items()}

    console = Console(highlight=False)
    console.print(
        f"Games: {report.games}. Seed: {experiment.seed}. "
        f"Rules: {', '.join(house_rules) or 'printed'}. A fair share of wins: {fair_share:.1%}."
    )
    rows = [(name, f"{e.value:.1f}", f"{e.low:.1f} – {e.high:.1f}") for name, e in lengths.items()]
    console.print(_table(("Length", "", "95% interval"), rows))
    console.print(_tallies(("Ending", "Games", "Share"), endings))
    console.print(_tallies(("Seat", "Wins", "Share"), seats))
    console.print(_tallies(("Level", "Wins", "Share a player"), levels))


def _print_ladder(reports: dict[Experiment, Report]) -> None:
    from rich.console import Console

    steps = {
        f"{number} {' '.join(one.strategies[1:])}{', quick' * one.rules.quick}": report.seats[0]
        for number, (one, report) in zip(STEPS, reports.items(), strict=True)
    }
    Console(highlight=False).print(_tallies(("Step and rivals", "Wins", "Share"), steps))


def _tallies(headings: tuple[str, ...], tallies: dict[str, Tally]) -> "Table":
    rows = [
        (name, str(of.count), f"{of.share.value:.1%}", f"{of.share.low:.1%} – {of.share.high:.1%}")
        for name, of in tallies.items()
    ]
    return _table((*headings, "95% interval"), rows)


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> "Table":
    from rich.box import SIMPLE_HEAD
    from rich.table import Column, Table

    name, *figures = headings
    columns = [Column(name, min_width=14), *(Column(figure, justify="right") for figure in figures)]
    table = Table(*columns, box=SIMPLE_HEAD)
    for row in rows:
        table.add_row(*row)
    return table
