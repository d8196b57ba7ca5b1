"""`zombie-bot simulate`: many games between computers, with no Telegram and no Redis.

The bot's start imports this module, so whatever only a simulation needs is imported on use.
"""

import json
import os
import signal
from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from functools import partial
from multiprocessing import get_context
from typing import Annotated, Any, NoReturn

import typer

from core import HouseRules, Victory
from core.challenges.terms import STEPS
from core.simulation.experiment import MAX_TURNS, Experiment, Result, Strategy, play_game
from core.simulation.report import Estimate, Report, Tally, summarise

_USUAL_PLAYERS = 4
_LEVELS = ", ".join(Strategy)
_VICTORIES = {
    Victory.ESCAPED: "Escaped",
    Victory.LAST_SURVIVOR: "Last survivor",
    Victory.HELICOPTER: "Helicopter",
}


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
    for option, value in (("--games", games), ("--max-turns", max_turns), ("--jobs", jobs)):
        if value is not None and value < 1:
            _refuse(f"{option} must be at least 1, not {value}.")
    if ladder and ("," in levels or players is not None or rotate or rules != HouseRules()):
        _refuse("each step has its own seats and rules. --ladder takes one level.")
    experiment = Experiment(_seat(levels, players, rules), seed, rules, rotate, max_turns)
    experiments = _on_each_step(experiment) if ladder else [experiment]
    jobs = min(jobs or games, _cores(), games)
    reports = {one: summarise(_play(one, games, jobs)) for one in experiments}
    if as_json:
        found = [_as_json(one, report) for one, report in reports.items()]
        typer.echo(json.dumps(found if ladder else found[0], indent=2))
    elif ladder:
        _print_ladder(reports)
    else:
        _print(experiment, reports[experiment])


def _refuse(advice: str) -> NoReturn:
    """In one line, where typer's own errors take a box and the usage."""
    typer.echo(f"Error: {advice}", err=True)
    raise typer.Exit(2)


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
            _refuse(f"there is no level {name!r}. Choose from {_LEVELS}.")
    if players is None:
        players = len(names) if len(names) > 1 else min(_USUAL_PLAYERS, rules.max_players)
    if not rules.min_players <= players <= rules.max_players:
        allowed = "--duel is for 2 players" if rules.duel else "a game takes 3 to 7 (2 with --duel)"
        _refuse(f"cannot seat {players}: {allowed}.")
    if len(names) == 1:
        names *= players
    if len(names) != players:
        _refuse(
            f"--levels names {len(names)} seats, but --players is {players}. "
            "Give one level for each seat, or one for all."
        )
    return tuple(map(Strategy, names))


# Playing


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):  # a container may allow fewer than the machine has
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _play(experiment: Experiment, games: int, jobs: int) -> list[Result]:
    from rich.console import Console
    from rich.progress import track

    play = partial(play_game, experiment)
    shown = partial(track, description="Playing", total=games, console=Console(stderr=True))
    if jobs == 1:
        return list(shown(map(play, range(games))))
    # Forking is unsafe beside the progress bar's thread. Ctrl-C is left to this process,
    # which ends the workers on its way out.
    ignore_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_IGN)
    with get_context("spawn").Pool(jobs, initializer=ignore_ctrl_c) as pool:
        return list(shown(pool.imap_unordered(play, range(games), min(16, games // jobs))))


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

    Console(highlight=False).print(
        f"Games: {report.games}. Seed: {experiment.seed}. "
        f"Rules: {', '.join(house_rules) or 'printed'}. A fair share of wins: {fair_share:.1%}."
    )
    rows = [(name, f"{e.value:.1f}", f"{e.low:.1f} – {e.high:.1f}") for name, e in lengths.items()]
    _print_table(("Length", "", "95% interval"), rows)
    _print_tallies(("Ending", "Games", "Share"), endings)
    _print_tallies(("Seat", "Wins", "Share"), seats)
    _print_tallies(("Level", "Wins", "Share a player"), levels)


def _print_ladder(reports: dict[Experiment, Report]) -> None:
    steps = {
        f"{number} {' '.join(one.strategies[1:])}{', quick' * one.rules.quick}": report.seats[0]
        for number, (one, report) in zip(STEPS, reports.items(), strict=True)
    }
    _print_tallies(("Step and rivals", "Wins", "Share"), steps)


def _print_tallies(headings: tuple[str, ...], tallies: dict[str, Tally]) -> None:
    rows = [
        (name, str(of.count), f"{of.share.value:.1%}", f"{of.share.low:.1%} – {of.share.high:.1%}")
        for name, of in tallies.items()
    ]
    _print_table((*headings, "95% interval"), rows)


def _print_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    from rich.box import SIMPLE_HEAD
    from rich.console import Console
    from rich.table import Column, Table

    name, *figures = headings
    columns = [Column(name, min_width=14), *(Column(figure, justify="right") for figure in figures)]
    table = Table(*columns, box=SIMPLE_HEAD)
    for row in rows:
        table.add_row(*row)
    Console(highlight=False).print(table)
