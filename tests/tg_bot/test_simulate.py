import json
import subprocess
import sys

import pytest
import typer
from typer.testing import CliRunner

import tg_bot.simulate
from core.challenges.terms import STEPS


def simulate(options):
    app = typer.Typer()
    app.command()(tg_bot.simulate.simulate)
    return CliRunner().invoke(app, options.split(), catch_exceptions=False)


def figures(options):
    return json.loads(simulate(f"--json --jobs 1 {options}").stdout)


def test_the_json_gives_the_headline_figures_at_its_top_level():
    report = figures("--players 3 --games 20 --levels random")
    low, high = report["mean_moves_interval"]
    assert low < report["mean_moves"] < high
    assert report["escaped_share"] == report["endings"]["escaped"]["count"] / 20
    assert (len(report["wins_by_seat"]), sum(report["wins_by_seat"])) == (3, 20)
    assert report["wins_by_level"]["random"]["share"] == pytest.approx(1 / 3)


def test_the_tables_name_each_seat_and_progress_stays_off_stdout():
    run = simulate("--games 5 --jobs 1 --levels easy,Normal,collector")
    for words in ("Median moves", "Escaped", "1 easy", "2 normal", "3 collector", "95% interval"):
        assert words in run.stdout
    assert "Playing" in run.stderr
    assert "Playing" not in run.stdout


@pytest.mark.slow
def test_one_core_or_several_give_the_same_results(monkeypatch):
    monkeypatch.setattr(tg_bot.simulate, "_cores", lambda: 2)
    options = "--games 21 --seed 3 --rotate --levels hard,easy,random"
    assert json.loads(simulate(f"--json {options}").stdout) == figures(options)


def test_another_seed_plays_other_games():
    assert figures("--games 5 --seed 1")["mean_moves"] != figures("--games 5")["mean_moves"]


@pytest.mark.parametrize(
    ("options", "players"),
    [("", 4), ("--duel", 2), ("--players 7", 7), ("--levels easy,easy,random", 3)],
)
def test_the_number_of_players_follows_from_the_options(options, players):
    assert figures(f"--games 1 {options}")["players"] == players


@pytest.mark.slow
def test_house_rules_reach_the_games():
    stoppers = "--games 5 --players 5 --levels stopper --max-turns 100"
    assert figures(f"{stoppers} --helicopter")["endings"]["helicopter"]["count"]
    collectors = "--games 30 --levels collector"
    assert figures(f"{collectors} --quick")["mean_moves"] < figures(collectors)["mean_moves"]


def test_games_that_were_cut_off_are_reported():
    options = "--games 2 --players 7 --levels stopper --max-turns 50"
    assert figures(options)["endings"]["cut_off"]["count"] == 2
    assert "Cut off at 50 turns" in simulate(f"{options} --jobs 1").stdout


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ("--players 2", "2 with --duel"),
        ("--players 8", "3 to 7"),
        ("--players -1", "3 to 7"),
        ("--players 3 --duel", "--duel is for 2"),
        ("--levels easy,hard", "2 with --duel"),
        ("--levels genius", "easy, normal, hard, collector, stopper, random"),
        ("--levels easy,,easy", "no level ''"),
        ("--players 4 --levels easy,easy,easy", "one level for each seat"),
        ("--games 0", "--games must be at least 1"),
        ("--jobs 0", "--jobs must be at least 1"),
        ("--max-turns -5", "--max-turns must be at least 1"),
    ],
)
def test_bad_options_get_one_line_of_advice(options, advice):
    run = simulate(options)
    (line,) = run.stderr.splitlines()
    assert advice in line
    assert (run.exit_code, run.stdout) == (2, "")


@pytest.mark.slow
def test_importing_the_command_loads_nothing_that_only_a_simulation_needs():
    code = "import sys, tg_bot.simulate; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"rich.progress", "multiprocessing.pool", "telegram", "redis"} & set(loaded)


@pytest.mark.slow
def test_the_ladder_is_played_from_seat_1_and_runs_from_easy_to_hard():
    steps = figures("--ladder --games 100")
    assert [step["levels"] for step in steps] == [["normal", *one.rivals] for one in STEPS.values()]
    assert steps[0]["seats"][0]["share"] > 0.5 and steps[-1]["seats"][0]["share"] <= 0.15
    assert "10 hard hard hard hard hard, quick" in simulate("--ladder --games 1").stdout


@pytest.mark.parametrize("other", ["--quick", "--rotate", "--players 3", "--levels easy,easy,hard"])
def test_the_ladder_takes_no_seats_or_rules(other):
    refused = simulate(f"--ladder {other}")
    assert refused.exit_code == 2 and "each step has its own" in refused.output
