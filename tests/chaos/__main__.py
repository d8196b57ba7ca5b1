"""Play many games through the real bot while things break, then check every promise."""

import argparse
import asyncio
import os
import secrets
import shutil
import sys
import tempfile
import time
import traceback
from math import ceil
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

from tests.chaos import report
from tests.chaos.run import Run
from tests.chaos.scenarios import SCENARIOS
from tg_bot.serve import until_stopped

LOG_LINE_SECONDS = 30

console = Console(highlight=False)


def main():
    options = _read_options()
    scenarios = [SCENARIOS[name] for name in dict.fromkeys(options.scenario or SCENARIOS)]
    if options.sockets:
        scenarios = [scenario for scenario in scenarios if scenario.app_share]
    if options.games:
        usual = sum(scenario.games for scenario in scenarios)
        scenarios = [s.with_games(ceil(s.games * options.games / usual)) for s in scenarios]
    folder = Path(tempfile.mkdtemp(prefix="zombie-chaos-"))
    runs = [Run(scenario, options.seed, folder / scenario.name) for scenario in scenarios]
    console.print(f"Seed {options.seed}")
    began, finished = time.monotonic(), []
    until_stopped(_play(runs, options.seed, finished))
    report.print_figures(runs)
    if failed := [run.scenario.name for run in runs if run.journal.problems]:
        sys.exit(f"Failed with seed {options.seed}: {', '.join(failed)}.")
    shutil.rmtree(folder)
    if len(finished) < len(runs):
        sys.exit("Stopped before the end.")
    console.print(f"[green]Every check passed, in {(time.monotonic() - began) / 60:.1f} minutes.")


def _read_options():
    parser = argparse.ArgumentParser("python -m tests.chaos", description=__doc__)
    parser.add_argument(
        "--seed", type=int, default=secrets.randbelow(10**6), help="picks the groups and faults"
    )
    parser.add_argument("--games", type=int, help="at least this many, over all the scenarios")
    parser.add_argument(
        "--scenario", action="append", choices=SCENARIOS, help="only this one; may be repeated"
    )
    parser.add_argument("--sockets", action="store_true", help="only those with the Mini App")
    return parser.parse_args()


async def _play(runs, seed, finished):
    """Side by side as far as the cores allow: a starved stand-in looks like a stuck bot."""
    cores = os.cpu_count() or 1
    busy, mostly_waiting = asyncio.Semaphore(cores), asyncio.Semaphore(ceil(cores / 2))

    async def play(run):
        try:
            async with mostly_waiting if run.scenario.latency else busy:
                await run.go()
        except Exception:
            run.journal.problems.append(traceback.format_exc())
        finished.append(run)
        if run.journal.problems:
            console.print(report.failure(run, seed), markup=False, soft_wrap=True)

    async with asyncio.TaskGroup() as group:
        group.create_task(_show_progress(runs, finished))
        # Another run's checks stop the stand-in, which then counts all calls under way at once.
        alone = [run for run in runs if run.scenario.flood_limits]
        for run in alone:
            await play(run)
        for run in runs:
            if run not in alone:
                group.create_task(play(run))


async def _show_progress(runs, finished):
    columns = "{task.description}", BarColumn(), MofNCompleteColumn(), "{task.fields[faults]}"
    with Progress(*columns, TimeElapsedColumn(), console=console) as progress:
        bars = {run: progress.add_task(run.scenario.name, faults="") for run in runs}
        logged_at = time.monotonic()
        while len(finished) < len(runs):
            await asyncio.sleep(0.5)
            for run, bar in bars.items():
                counts, planned = run.journal.counts, sum(run.scenario.faults.values())
                progress.update(
                    bar,
                    completed=counts["endings"],
                    total=max(run.scenario.games, counts["endings"] + (run not in finished)),
                    faults=f"games, {counts['faults']}/{planned} faults",
                )
            if not console.is_terminal and time.monotonic() - logged_at > LOG_LINE_SECONDS:
                logged_at = time.monotonic()
                console.print(progress.get_renderable())


if __name__ == "__main__":
    main()
