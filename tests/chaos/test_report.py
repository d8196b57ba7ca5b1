"""A run's figures are worth half an hour, so a log must hold them whole."""

import re
from types import SimpleNamespace

from tests.chaos import report
from tests.chaos.journal import Journal
from tests.chaos.scenarios import SCENARIOS


def test_a_log_holds_every_figure_and_its_sum_over_all_scenarios(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    runs = [SimpleNamespace(scenario=one, journal=Journal()) for one in SCENARIOS.values()]
    for run in runs:
        run.journal.counts["socket moves in time for a 3 s deadline"] = 1_234_567

    report.print_figures(runs)

    rows = [re.split(r"\s*[│┃]\s*", row)[1:-1] for row in capsys.readouterr().out.splitlines()]
    assert ["", *SCENARIOS, "all"] in rows
    each, total = ["1234567"] * len(runs), f"{1_234_567 * len(runs):,}"
    assert ["Socket moves in time for a 3 s deadline", *each, total] in rows
