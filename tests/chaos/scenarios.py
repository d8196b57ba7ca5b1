"""The runs that `make chaos` is made of."""

from dataclasses import dataclass, field, replace
from math import ceil

from tests.chaos import faults, quiet_faults
from tests.chaos.plans import ANOTHER_GAME, SIDE_BY_SIDE, WAYS, Way
from tests.chaos.strangers import send_strangers
from tests.support.clocks import CAN_STEP


@dataclass(frozen=True, slots=True)
class Scenario:
    name: str
    games: int
    faults: dict = field(default_factory=dict)  # how many times each happens
    groups_at_once: int = 20
    games_in_a_row: int = 3
    crowd_every: int = 10  # of the groups, from the first on
    challenger_every: int = 6  # groups, with the first of which one comes
    ways: tuple[Way, ...] = WAYS
    rounds_in_a_row: int = 2  # of a crowd
    replicas: int = 1
    webhook: bool = False
    sentinel: bool = False
    flood_limits: bool = False
    latency: bool = False  # 150 ms a call and 1.5 s an upload
    failing_calls: float = 0.01
    hasty_share: float = 0.15
    pictures_share: float = 0.25
    pace: str = "30 s"  # of the groups that are not hasty, in which no turn may run out
    patience: float = 8  # seconds until a player taps a turn's button again
    app_share: float = 0  # of the groups with people in the Mini App; with 0 the bot has none

    def with_games(self, games):
        """Shorter or longer, with each fault as frequent as before and none left out."""
        scaled = {fault: ceil(times * games / self.games) for fault, times in self.faults.items()}
        return replace(self, games=games, faults=scaled)


APP_SHARE = 0.4

_REPLICA_FAULTS = {
    faults.kill_bot: 30,
    faults.freeze_bot: 6,
    faults.restart_bots_in_turn: 2,
    faults.kill_redis: 2,
    faults.make_redis_read_only: 1,
    faults.repeat_updates: 15,
    faults.delay_updates: 3,
    send_strangers: 3,
}

SCENARIOS = {
    scenario.name: scenario
    for scenario in (
        Scenario(
            "bot",
            games=300,
            faults={
                faults.kill_bot: 110,
                faults.restart_bots_in_turn: 3,
                faults.stay_down_for_a_day: 2,
                faults.repeat_updates: 30,
                faults.delay_updates: 10,
                send_strangers: 3,
            },
            app_share=APP_SHARE,
        ),
        Scenario(
            "redis",
            games=250,
            faults={
                faults.kill_bot: 20,
                faults.cut_the_power: 10,
                faults.kill_redis: 20,
                faults.kill_redis_for_a_minute: 1,
                faults.fill_redis: 5,
                faults.make_redis_read_only: 5,
                faults.repeat_updates: 20,
                send_strangers: 3,
            },
            app_share=APP_SHARE,
        ),
        Scenario("polling", games=175, faults=_REPLICA_FAULTS, replicas=3, app_share=APP_SHARE),
        Scenario(
            "webhook",
            games=175,
            faults=_REPLICA_FAULTS,
            replicas=3,
            webhook=True,
            app_share=APP_SHARE,
        ),
        Scenario(
            "sentinel",
            games=100,
            faults={
                faults.fail_over: 3,
                faults.kill_bot: 4,
                faults.repeat_updates: 5,
                send_strangers: 2,
            },
            replicas=3,
            sentinel=True,
            app_share=APP_SHARE,
        ),
        Scenario(
            "quiet",
            games=60,
            faults={
                quiet_faults.kill_the_poll: 8,
                quiet_faults.lose_the_network: 3,
                quiet_faults.hold_calls: 3,
                quiet_faults.fail_every_send: 1,
                quiet_faults.make_noise: 2,
                send_strangers: 2,
                **({quiet_faults.step_the_clock: 3} if CAN_STEP else {}),
            },
            replicas=2,
            latency=True,
            rounds_in_a_row=1,
            hasty_share=0.5,
            app_share=APP_SHARE,
        ),
        Scenario(
            "backoff",
            games=40,
            faults={
                quiet_faults.refuse_the_webhook: 2,
                quiet_faults.cut_off_the_webhook: 4,
                quiet_faults.make_noise: 1,
                faults.kill_bot: 5,
                faults.make_redis_read_only: 2,
            },
            webhook=True,
            latency=True,
            rounds_in_a_row=1,
            hasty_share=0.5,
        ),
        Scenario(
            "flood",
            games=50,
            groups_at_once=50,
            games_in_a_row=1,
            ways=(SIDE_BY_SIDE, ANOTHER_GAME),  # a final would be played after the flood is over
            rounds_in_a_row=1,
            replicas=2,
            flood_limits=True,
            latency=True,
            failing_calls=0,
            hasty_share=0,
            patience=60,
        ),
    )
}
