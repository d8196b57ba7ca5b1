"""When those who asked for 🔔 are told."""

from core.lobby.state import DAY, HOUR, Lobby, Moment

LULL = HOUR  # after which a rematch, or a first seat in an open lobby, begins a new gathering
CALLS_A_DAY = 2


def gathers_anew(before: Lobby, after: Lobby, now: Moment) -> bool:
    if not after.is_open or before.match or before.side_games:
        return False
    is_after_a_lull = now.wall - before.touched.wall >= LULL
    if not before.is_open:
        return is_after_a_lull or not before.people
    return is_after_a_lull and not before.queue and bool(after.queue or after.newcomers)


def with_call(called_at: tuple[float, ...], now: Moment) -> tuple[float, ...] | None:
    """A group's latest calls with this one, in Unix time. None if it has had its share."""
    recent = tuple(time for time in called_at if now.wall - time < DAY)
    return (*recent, now.wall) if len(recent) < CALLS_A_DAY else None
