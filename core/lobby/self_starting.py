"""A lobby that starts by itself after a countdown."""

from contextlib import suppress
from dataclasses import replace

from core.lobby import line, playing, sides
from core.lobby.changes import Change
from core.lobby.refusals import Refused, Why
from core.lobby.state import MINUTE, Lobby, Moment, SelfStart

MORE_TIME = 2 * MINUTE
LONGEST_WAIT = 30 * MINUTE


def add_time(lobby: Lobby, now: Moment) -> Lobby:
    """A countdown that ran out with too few players begins again."""
    if not (lobby.is_open and lobby.settings.countdown):
        raise Refused(Why.OUT_OF_DATE)
    if not lobby.self_start:
        return replace(lobby, self_start=SelfStart(now, lobby.settings.countdown), touched=now)
    seconds = max(0, lobby.self_start.due_at - now.clock) + MORE_TIME
    if seconds > LONGEST_WAIT:
        raise Refused(Why.NO_MORE_TIME)
    return replace(lobby, self_start=SelfStart(now, seconds), touched=now)


def is_due(lobby: Lobby, now: Moment) -> bool:
    return lobby.self_start is not None and now.clock >= lobby.self_start.due_at


def start(lobby: Lobby, seed: int, now: Moment) -> Change:
    """Everyone is dealt in, if that can be done. With too few, the lobby goes on waiting."""
    lobby = replace(lobby, self_start=None)
    if line.even_split(lobby):
        return sides.deal_everyone(lobby, lobby.deals, seed, now)
    with suppress(Refused):
        lobby = playing.deal(lobby, seed, now)
    return Change(lobby)
