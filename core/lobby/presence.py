"""People who drop out of a running game, and come back to it."""

from dataclasses import replace

from core.lobby.playing import settle, with_seat
from core.lobby.refusals import Refused, Why
from core.lobby.rights import attended_seat, seat_in_game
from core.lobby.state import Lobby, Moment, Presence, Seat, Stage, Turn


def presence_of(lobby: Lobby, player: int) -> Presence | None:
    """None for someone who has no seat in a running game."""
    match = lobby.match
    seat = match.seat_of(player) if match else None
    return match.seats[seat].presence if match and seat is not None else None


def can_return(lobby: Lobby, player: int) -> bool:
    """Whether autopilot has a seat that they may take back."""
    return presence_of(lobby, player) not in (None, Presence.HERE, Presence.REMOVED)


def set_presence(lobby: Lobby, player: int, presence: Presence, now: Moment) -> Lobby:
    match = lobby.match
    seat = match.seat_of(player) if match else None
    if not match or seat is None or match.seats[seat].presence in (presence, Presence.REMOVED):
        return lobby
    match = with_seat(match, seat, Seat(match.seats[seat].player, presence))
    if seat == match.game.turn:
        match = replace(match, turn=Turn(now.clock))
    return settle(lobby, match, now)


def come_back(lobby: Lobby, by: int, now: Moment) -> Lobby:
    if lobby.running.seats[seat_in_game(lobby, by)].is_attended:
        raise Refused(Why.NOT_AWAY)
    return set_presence(lobby, by, Presence.HERE, now)


def skip_late_player(lobby: Lobby, by: int, turn: int, now: Moment) -> Lobby:
    """With no time limit, any player may put a seat on autopilot once it has been reminded."""
    match = lobby.running
    attended_seat(lobby, by)
    if turn != match.turn_number:
        raise Refused(Why.OUT_OF_DATE)
    if lobby.settings.turn_seconds is not None or match.turn.stage is not Stage.MENTIONED:
        raise Refused(Why.NOT_LATE)
    return set_presence(lobby, match.on_turn.player.id, Presence.AWAY, now)
