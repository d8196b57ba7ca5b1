"""Public tables: which strangers sit together, under what aliases, and who has to sit one out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from random import Random

from core.game import HouseRules
from core.lobby import playing, seating
from core.lobby.players import Alias, Player
from core.lobby.state import HOUR, MINUTE, Lobby, Moment, Presence

SEATS = 4
FILLED_AFTER = 15  # seconds after the first came, with computers
LONGEST_WAIT = 10 * MINUTE  # by then they have put their phone down
TURN_SECONDS = 30
RULES = HouseRules(helicopter=True)

# Whoever walks out this often in that time sits out.
WALKOUTS, WALKOUTS_WITHIN = 2, HOUR
SITS_OUT = 3 * MINUTE

ANIMALS = 24
_UNFIT_NUMBERS = ("69", "88", "420", "666")
_TRIES_A_LENGTH = 3


@dataclass(frozen=True, slots=True)
class Ticket:
    """Of someone who waits for a table."""

    person: int
    since: Moment
    in_app: bool = False

    @property
    def filled_at(self) -> float:
        return self.since.clock + FILLED_AFTER

    def has_lapsed(self, now: Moment) -> bool:
        """People go whether or not the bot is running, so its downtime counts here."""
        return max(now.clock - self.since.clock, now.wall - self.since.wall) >= LONGEST_WAIT


@dataclass(frozen=True, slots=True)
class Matching:
    tables: list[list[Ticket]]
    waiting: list[Ticket]  # for more people
    held: list[Ticket]  # for room in chat


def match_up(queue: Sequence[Ticket], room_in_chat: int, now: Moment, is_whole: bool) -> Matching:
    """First come, first seated. A table takes room in chat if anyone at it plays there.

    Unless the queue `is_whole`, more people stand behind it, so no computer gets a seat.
    """
    tables, waiting, held = list[list[Ticket]](), list[Ticket](), list[Ticket]()
    for ticket in queue:
        (waiting if ticket.in_app or room_in_chat > 0 else held).append(ticket)
        if len(waiting) == SEATS:
            room_in_chat -= not all(one.in_app for one in waiting)
            tables.append(waiting)
            waiting = []
    if waiting and is_whole and now.clock >= waiting[0].filled_at:
        return Matching([*tables, waiting], [], held)
    return Matching(tables, waiting, held)


def deal(lobby: Lobby, people: Sequence[Player], seed: int, now: Moment) -> Lobby:
    """In an empty public lobby, to people who have their aliases."""
    settings = replace(lobby.settings, turn_seconds=TURN_SECONDS, rules=RULES)
    lobby = replace(lobby, settings=settings, players=tuple(people))
    while len(lobby.players) < SEATS:
        lobby = seating.add_computer(lobby, now)
    return playing.deal(lobby, seed, now)


def aliases(luck: Random) -> Iterator[Alias]:
    """To try until one is free. The numbers grow longer as the short ones run out."""
    for digits in count(2):
        for _ in range(_TRIES_A_LENGTH):
            number = luck.randrange(10 ** (digits - 1), 10**digits)
            if not any(unfit in str(number) for unfit in _UNFIT_NUMBERS):
                yield Alias(luck.randrange(ANIMALS), number)


def who_walks_out(before: Lobby, after: Lobby) -> list[int]:
    """With this change: by leaving, or by being on autopilot as the game ends."""
    if not (before.match and after.match):
        return []
    return [
        seat.player.id
        for was, seat in zip(before.match.seats, after.match.seats, strict=True)
        if was.is_played and seat.player.is_person
        if seat.presence is Presence.LEFT or (after.match.ending and seat.is_on_autopilot)
    ]


def with_walkout(walkouts: tuple[float, ...], now: Moment) -> tuple[float, ...]:
    """The latest ones, on the deadline clock."""
    recent = (time for time in walkouts if now.clock - time < WALKOUTS_WITHIN)
    return (*recent, now.clock)[-WALKOUTS:]


def seconds_to_sit_out(walkouts: tuple[float, ...], now: Moment) -> float:
    return max(0, walkouts[-1] + SITS_OUT - now.clock) if len(walkouts) >= WALKOUTS else 0
