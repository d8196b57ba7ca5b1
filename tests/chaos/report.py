"""A run's figures, and how to repeat one that failed."""

from collections import Counter, defaultdict
from statistics import median

from rich.console import Console
from rich.table import Table

from tests.chaos import faults

TARGETS = {faults.KILL_TAKEOVER: 15, faults.FREEZE_TAKEOVER: 15, faults.SIGTERM_EXIT: 10}
PROBLEMS_SHOWN = 10


def print_figures(runs):
    # Rich cuts cells short to fit its width, which in a log is 80.
    Console(highlight=False, width=1000).print(_counts_table(runs), _timings_table(runs))


def _counts_table(runs):
    total = sum((run.journal.counts for run in runs), Counter())
    del total["endings"]
    table = Table("", *(run.scenario.name for run in runs), "all")
    for name in sorted(total):
        each = (f"{run.journal.counts[name] or ''}" for run in runs)
        table.add_row(name.capitalize(), *each, f"{total[name]:,}")
    return table


def _timings_table(runs):
    timings = defaultdict(list)
    for run in runs:
        for what, seconds in run.journal.timings.items():
            timings[what] += seconds
    table = Table("", "times", "median", "worst", "target")
    for what, seconds in sorted(timings.items()):
        worst, target = max(seconds), TARGETS.get(what)
        verdict = target and f"{target} s, {'met' if worst <= target else '[red]missed'}"
        table.add_row(
            what, str(len(seconds)), f"{median(seconds):.1f} s", f"{worst:.1f} s", verdict
        )
    return table


def failure(run, seed):
    scenario, problems = run.scenario, run.journal.problems
    options = f"--scenario {scenario.name} --games {scenario.games} --seed {seed}"
    return "\n".join(
        (
            f"Scenario {scenario.name} failed with seed {seed}. Problems: {len(problems)}.",
            *(f"- {problem}" for problem in problems[:PROBLEMS_SHOWN]),
            f"The bots' logs and Redis's files are in {run.folder}",
            f'The same groups and faults again: make chaos ARGS="{options}"',
        )
    )
