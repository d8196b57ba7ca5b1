"""A short run of `make chaos`, with the faults that take seconds rather than minutes."""

import pytest

from tests.chaos import faults, quiet_faults
from tests.chaos.run import Run
from tests.chaos.scenarios import Scenario
from tests.chaos.strangers import send_strangers

ONE_BOT = {
    faults.kill_bot: 3,
    faults.kill_redis: 1,
    faults.cut_the_power: 1,
    faults.fill_redis: 1,
    faults.stay_down_for_a_day: 1,
    faults.repeat_updates: 2,
    faults.delay_updates: 1,
    quiet_faults.kill_the_poll: 1,
}
REPLICAS = {
    faults.kill_bot: 2,
    faults.restart_bots_in_turn: 1,
    faults.repeat_updates: 2,
    send_strangers: 2,
}
OF_EACH_RUN = (
    "hands read off pictures",
    "side games",
    "snapshots of side games",
    "cups",
    "first tries",
    "games on the ladder",
    "inline games",
    "public games",
    "messages searched for names",
)
OF_THE_APP = (
    "socket moves done",
    "turns shown on a page alone",
    "reconnects",
    "hands in frames",
    "pages open to the end",
    "forgeries refused",
    "idle connections",
)


@pytest.mark.parametrize(
    "scenario",
    [
        Scenario(
            "one bot",
            10,
            ONE_BOT,
            groups_at_once=6,
            games_in_a_row=2,
            crowd_every=5,
            rounds_in_a_row=1,
            pictures_share=0.5,
        ),
        Scenario(
            "replicas",
            6,
            REPLICAS,
            groups_at_once=6,
            games_in_a_row=1,
            rounds_in_a_row=1,
            replicas=3,
            pictures_share=0.5,
            app_share=0.7,
        ),
    ],
    ids=lambda scenario: scenario.name,
)
@pytest.mark.slow
@pytest.mark.timeout(900)
async def test_no_game_is_lost_stuck_or_leaked(tmp_path, scenario):
    run = Run(scenario, seed=1, folder=tmp_path)
    assert await run.go() == []
    assert run.journal.counts["games"] >= scenario.games
    for counted in OF_EACH_RUN:
        assert run.journal.counts[counted], counted
    assert run.journal.counts["faults"] == sum(scenario.faults.values())
    for counted in OF_THE_APP:
        assert bool(run.journal.counts[counted]) == bool(scenario.app_share), counted
