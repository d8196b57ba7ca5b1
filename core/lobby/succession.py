"""When a host is away, and who may have the crown after them."""

from dataclasses import replace

from core.lobby.players import Player, find
from core.lobby.refusals import Why
from core.lobby.state import MINUTE, Lobby, Moment

HOST_PATIENCE = 10 * MINUTE
PATIENCE_WITH_NO_PLACE = 2 * MINUTE


def silent_from(lobby: Lobby) -> float | None:
    """When the host counts as away unless they do something. In a game their seat shows it."""
    host = lobby.host
    if host is None or lobby.solo or lobby.is_in_a_game(host):
        return None
    return lobby.host_seen + (HOST_PATIENCE if lobby.member(host) else PATIENCE_WITH_NO_PLACE)


def note_silence(lobby: Lobby, now: Moment) -> Lobby:
    """Screens follow from state and not from the time, so the state has to say it."""
    since = silent_from(lobby)
    is_silent = since is not None and now.clock >= since
    return lobby if is_silent == lobby.host_is_silent else replace(lobby, host_is_silent=is_silent)


def host_is_away(lobby: Lobby) -> bool:
    if lobby.host is None or not lobby.crowned:
        return True
    return _is_on_autopilot(lobby, lobby.host) or (
        lobby.host_is_silent and not lobby.is_in_a_game(lobby.host)
    )


def why_not(lobby: Lobby, person: int) -> Why | None:
    """None if they may take the host's place."""
    match = lobby.match
    if person == lobby.host:
        return Why.ALREADY_HOST
    if match and not match.is_played_by(person):
        return Why.NOT_PLAYING
    if not (lobby.member(person) or lobby.side_game_of(person)):
        return Why.NOT_SEATED
    if _is_on_autopilot(lobby, person):
        return Why.ON_AUTOPILOT
    if person in lobby.removed:
        return Why.REMOVED_BY_HOST
    if lobby.is_playing_for_a_cup and not find(lobby.contenders, person):
        return Why.NOT_IN_THE_CUP
    return None if host_is_away(lobby) else Why.HOST_IS_HERE


def heir(lobby: Lobby) -> Player | None:
    """Of a host who has gone: the first to sit down, among those with the best right to it."""
    match, contenders = lobby.match, lobby.contenders

    def objections(one: Player) -> tuple[bool, ...]:
        return (
            one not in contenders,
            one.id in lobby.removed,
            match is not None and not match.is_played_by(one.id),
            _is_on_autopilot(lobby, one.id),
        )

    people = (one for one in (*lobby.members, *contenders) if one.is_person)
    return min((one for one in people if one.id != lobby.host), key=objections, default=None)


def _is_on_autopilot(lobby: Lobby, person: int) -> bool:
    if game := lobby.side_game_of(person):
        return person in game.away
    match = lobby.match
    return match is not None and not match.is_attended_by(person) and match.is_played_by(person)
