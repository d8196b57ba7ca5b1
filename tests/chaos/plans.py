"""What a party means to do, drawn from its seed."""

from dataclasses import dataclass, replace
from itertools import permutations
from math import ceil
from typing import Literal

from core.game import MAX_PLAYERS, PRINTED_RULES

START, SPLIT, CUP, ANOTHER = "▶️", "👥", "🏆", "▶️ Start another game"
LARGEST_CROWD = 16


@dataclass(frozen=True, slots=True)
class Way:
    """How a crowd begins a round."""

    taps: tuple[str, ...]  # at once, so that they race
    then: str | None = None  # what the line taps during the lobby's own game
    fewest: int = MAX_PLAYERS + 1

    def outcomes(self, people, in_any_order):
        """Each is the taps that count. A webhook keeps no order between people's taps."""
        orders = permutations(self.taps) if in_any_order else [self.taps]
        return {_counting(taps, people) for taps in orders}

    def games_for(self, people):
        """About, since taps race, and a final or a second game may never begin."""
        return 1 if self.taps[0] == START else ceil(people / MAX_PLAYERS)


def _counting(taps, people):
    """The first. ▶️ leaves the line, which one more tap deals if it is enough for two games."""
    if taps[0] == START and people > 2 * MAX_PLAYERS:
        return (START, *[tap for tap in taps if tap != START][:1])
    return taps[:1]


A_CUP = Way((CUP, CUP, SPLIT))
ANOTHER_GAME = Way((START,), ANOTHER, fewest=MAX_PLAYERS + PRINTED_RULES.min_players)
SIDE_BY_SIDE = Way((SPLIT, CUP, START))
A_CUP_BESIDE_A_GAME = Way((START, CUP), fewest=2 * MAX_PLAYERS + 1)
WITH_A_LINE = Way((START, START))
WAYS = (A_CUP, ANOTHER_GAME, SIDE_BY_SIDE, A_CUP_BESIDE_A_GAME, A_CUP, WITH_A_LINE)


@dataclass(frozen=True, slots=True)
class Plan:
    people: int
    computers: int
    games: int
    hasty: bool
    quick: bool
    pictures: bool
    app: Literal["all", "mixed"] | None = None  # who plays in the Mini App
    rounds: tuple[Way, ...] = ()  # of a crowd

    @classmethod
    def drawn(cls, random, scenario, number):
        """For the party with that number, from 0."""
        [size] = random.choices(range(3, MAX_PLAYERS + 1), (46, 24, 12, 6, 6))
        computers = random.randrange(1, size) if random.random() < 0.4 else 0
        plan = cls(
            people=size - computers,
            computers=computers,
            games=random.randint(1, scenario.games_in_a_row),
            hasty=random.random() < scenario.hasty_share,
            quick=random.random() < 0.5,
            pictures=random.random() < scenario.pictures_share,
            app=(
                random.choice(("all", "mixed", "mixed"))
                if scenario.app_share and random.random() < scenario.app_share
                else None
            ),
        )
        crowds, others = divmod(number, scenario.crowd_every)
        return plan if others else plan._for_a_crowd(random, scenario, crowds)

    @classmethod
    def alone(cls, random, scenario, number):
        """For the challenger with that number. Where there is an app, two in three use it."""
        app = ("mixed", None, "all")[number % 3] if scenario.app_share else None
        # Each failover may add a game, and a lobby keeps only its last five.
        games = random.randint(2, 3 if scenario.sentinel else 4)
        return cls(1, 0, games, hasty=False, quick=False, pictures=False, app=app)

    @classmethod
    def inline(cls, random, scenario, number):
        """Every other one is a duel."""
        app = (None, "mixed", "all")[number % 3] if scenario.app_share else None
        people, games = random.randint(3, 4) if number % 2 else 2, scenario.games_in_a_row
        return cls(people, 0, min(games, 2), hasty=False, quick=False, pictures=False, app=app)

    @classmethod
    def public(cls, random, scenario, number):
        """They are too many for one table, and too few for two."""
        app = "mixed" if scenario.app_share else None
        return cls(6, 0, 0, hasty=False, quick=False, pictures=False, app=app)

    def _for_a_crowd(self, random, scenario, number):
        """The ways take turns, so that even a short run has the first few."""
        ways = scenario.ways
        later = random.choices(ways, k=random.randrange(scenario.rounds_in_a_row))
        rounds = (ways[number % len(ways)], *later)
        people = random.randint(max(way.fewest for way in rounds), LARGEST_CROWD)
        games = sum(way.games_for(people) for way in rounds)
        return replace(self, people=people, computers=0, games=games, rounds=rounds)
