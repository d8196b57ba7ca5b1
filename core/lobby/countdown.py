"""When a turn ends, as a player's own clock would have it."""

from dataclasses import dataclass, replace
from math import ceil

from core.lobby.deadlines import seconds_left, turn_ends_at
from core.lobby.state import Lobby, Moment

# A countdown that is out by less is not worth a call.
TOLERATED_SECONDS = 2
_TOLD_TO_SECONDS = 5


@dataclass(frozen=True, slots=True)
class Countdown:
    ends_at: int  # Unix time
    seconds: float  # roughly how many are left


def countdown(lobby: Lobby, now: Moment | None = None) -> Countdown | None:
    """None while no time can run out. Without `now`, it is as when the turn's stage began."""
    match, allowed = lobby.running, lobby.settings.turn_seconds
    if allowed is None or match.pause or match.ending or not match.on_turn.is_attended:
        return None
    turn, known = match.turn, now or lobby.touched
    ends = turn_ends_at(lobby)
    seconds = seconds_left(allowed, turn.stage)
    if now:
        seconds = min(
            seconds, _TOLD_TO_SECONDS * max(1, ceil((ends - now.clock) / _TOLD_TO_SECONDS))
        )
    return Countdown(round(ends + _lag(known)), seconds)


def allow_for_outage(lobby: Lobby, now: Moment) -> Lobby:
    """The deadline clock stands still in an outage, so a turn then ends at a later Unix time."""
    drift = _lag(now) - _lag(lobby.touched)
    if not lobby.match or abs(drift) <= TOLERATED_SECONDS:
        return lobby
    return replace(lobby, touched=replace(lobby.touched, wall=lobby.touched.wall + drift))


def _lag(moment: Moment) -> float:
    return round(moment.wall - moment.clock, 3)
