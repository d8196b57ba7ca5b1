"""What only the host or a group's admin may do. The caller checks that with `take_charge`."""

from dataclasses import replace

from core.computers import Level
from core.lobby import seating
from core.lobby.presence import presence_of
from core.lobby.refusals import Refused, Why
from core.lobby.state import MINUTE, Lobby, Moment, Presence, Settings, Turn

HOST_PATIENCE = 10 * MINUTE


def take_charge(lobby: Lobby, by: int, now: Moment) -> Lobby | None:
    """The lobby with `by` acting as its host, or None. A vanished host can be replaced."""
    if by != lobby.host and not (lobby.player(by) and _host_has_vanished(lobby, now)):
        return None
    return replace(lobby, host=by, host_seen=now.clock)


def configure(lobby: Lobby, settings: Settings, now: Moment) -> Lobby:
    match, players = lobby.match, lobby.players
    if match and settings.rules != lobby.settings.rules:
        raise Refused(Why.GAME_RUNNING)
    if (spare := len(players) - settings.rules.max_players) > 0:
        if len(lobby.people) > settings.rules.max_players:
            raise Refused(Why.TOO_MANY_FOR_DUEL)
        leaving = [player for player in players if not player.is_person][-spare:]
        players = tuple(player for player in players if player not in leaving)
    if match and settings.turn_seconds != lobby.settings.turn_seconds:
        match = replace(match, turn=Turn(now.clock, chosen=match.turn.chosen))
    return replace(lobby, settings=settings, players=players, match=match, touched=now)


def set_level(lobby: Lobby, computer: int, level: Level) -> Lobby:
    player = lobby.player(computer)
    if not player or player.is_person:
        raise Refused(Why.OUT_OF_DATE)
    return seating.update_player(lobby, replace(player, level=level))


def remove(lobby: Lobby, player_id: int, now: Moment) -> Lobby:
    player = lobby.player(player_id)
    if not player:
        raise Refused(Why.OUT_OF_DATE)
    if lobby.match and not player.is_person:
        raise Refused(Why.GAME_RUNNING)
    return seating.drop(lobby, player_id, Presence.REMOVED, now)


def _host_has_vanished(lobby: Lobby, now: Moment) -> bool:
    if lobby.host is None:
        return True
    if lobby.match:
        return presence_of(lobby, lobby.host) in (Presence.AWAY, Presence.UNREACHABLE)
    return now.clock - lobby.host_seen >= HOST_PATIENCE
