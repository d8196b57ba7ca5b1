"""Who is in a lobby, and who hosts it."""

from dataclasses import replace
from itertools import count

from core.computers import Level
from core.lobby import intents, rights
from core.lobby.presence import can_return, presence_of, set_presence
from core.lobby.refusals import Refused, Why
from core.lobby.state import FORGOTTEN, MINUTE, Lobby, Moment, Newcomer, Player, Presence

NEWCOMER_WAIT = 3 * MINUTE
MAX_NEWCOMERS = 10


def open_up(lobby: Lobby, by: Player | None, now: Moment) -> Lobby:
    """Begin to gather players. Whoever opens an empty lobby hosts it; None is anonymous."""
    if lobby.match or (lobby.is_open and (lobby.host or not by)):
        return lobby
    if by and not lobby.people:
        lobby = replace(crown(lobby, by.id, now), opener=by)
    has_a_language = lobby.settings.language_chosen or (lobby.place and lobby.games)
    if by and not has_a_language and lobby.host == by.id:
        lobby = replace(lobby, settings=replace(lobby.settings, language=by.language))
    return replace(lobby, is_open=True, has_waited=False, cut_off=False, touched=now)


def crown(lobby: Lobby, host: int | None, now: Moment) -> Lobby:
    opener = lobby.opener if host == lobby.host else None
    return replace(lobby, host=host, host_seen=now.clock, opener=opener)


def join(lobby: Lobby, player: Player, now: Moment) -> Lobby:
    """Take a seat in the next game, and take back one's own in the running game."""
    returning = can_return(lobby, player.id)
    if lobby.player(player.id) and not returning:
        raise Refused(Why.ALREADY_SEATED)
    lobby = open_up(lobby, player, now)
    lobby = set_presence(lobby, player.id, Presence.HERE, now)
    if lobby.player(player.id) or (returning and _is_full(lobby)):
        return lobby
    return replace(
        lobby,
        players=(*_with_room_for_a_person(lobby), player),
        newcomers=_other_newcomers(lobby, player.id),
        host=lobby.host or player.id,
        opener=None if lobby.host == player.id else lobby.opener,
        touched=now,
    )


def expect(lobby: Lobby, player: Player, now: Moment) -> Lobby:
    """Show someone as joining while they open their private chat."""
    if lobby.match:
        return lobby
    if _is_full(lobby):
        raise Refused(Why.FULL)
    newcomers = (*_other_newcomers(lobby, player.id), Newcomer(player, now.clock + NEWCOMER_WAIT))
    return replace(open_up(lobby, player, now), newcomers=newcomers[-MAX_NEWCOMERS:], touched=now)


def add_computer(lobby: Lobby, by: int, now: Moment) -> Lobby:
    rights.check(lobby, rights.Actor(Player(by)), intents.AddComputer(), now)
    return seat_computer(lobby, now)


def seat_computer(lobby: Lobby, now: Moment) -> Lobby:
    if len(lobby.players) >= lobby.settings.rules.max_players:
        raise Refused(Why.FULL)
    computer = Player(next(n for n in count(-1, -1) if not lobby.player(n)), level=Level.NORMAL)
    return replace(lobby, players=(*lobby.players, computer), touched=now)


def leave(lobby: Lobby, by: int, now: Moment) -> Lobby:
    left = drop(lobby, by, Presence.LEFT, now)
    if left == lobby:
        raise Refused(Why.NOT_SEATED)
    return left


def drop(lobby: Lobby, player: int, presence: Presence, now: Moment) -> Lobby:
    """Free whatever place someone has here. In a running game autopilot takes over."""
    return _unseat(set_presence(lobby, player, presence, now), player, now)


def lose_touch(lobby: Lobby, player: int, now: Moment) -> Lobby:
    """Their private chat is closed to us. A seat in a running game is kept for them."""
    presence = presence_of(lobby, player)
    if presence is None or presence.is_gone:
        return _unseat(lobby, player, now)
    return set_presence(lobby, player, Presence.UNREACHABLE, now)


def regain_touch(lobby: Lobby, player: int, now: Moment) -> Lobby:
    if presence_of(lobby, player) is Presence.UNREACHABLE:
        return set_presence(lobby, player, Presence.HERE, now)
    return lobby


def clear_table(lobby: Lobby, now: Moment) -> Lobby:
    """Put an ended game away: count the win, and free the seats that ended on autopilot."""
    match, wins = lobby.running, lobby.score
    for seat in match.seats:
        if seat.presence in (Presence.AWAY, Presence.UNREACHABLE):
            lobby = _unseat(lobby, seat.player.id, now)
        elif match.game.outcome and seat.player.novice:
            lobby = update_player(lobby, replace(seat.player, novice=False))
    lobby = replace(lobby, match=None, wins=wins, touched=now)
    # The host has been at the game until now, however long it took.
    return crown(lobby, lobby.host if lobby.crowned else _heir(lobby), now)


def update_player(lobby: Lobby, player: Player) -> Lobby:
    """Take note of a new name, language or level."""
    return _substitute(lobby, player.id, player)


def forget(lobby: Lobby, player: int, now: Moment) -> Lobby:
    """Leave no trace of someone. Their seat in a running game plays on, nameless."""
    return erase(drop(lobby, player, Presence.REMOVED, now), player)


def erase(lobby: Lobby, player: int) -> Lobby:
    return replace(
        _substitute(_unseat(lobby, player, lobby.touched), player, FORGOTTEN),
        barred=tuple(other for other in lobby.barred if other.id != player),
        wins={other: wins for other, wins in lobby.wins.items() if other != player},
        last_starter=None if lobby.last_starter == player else lobby.last_starter,
    )


def _substitute(lobby: Lobby, old: int, new: Player) -> Lobby:
    def renewed(player: Player) -> Player:
        return new if player.id == old else player

    match = lobby.match
    if match:
        seats = (replace(seat, player=renewed(seat.player)) for seat in match.seats)
        match = replace(match, seats=tuple(seats))
    return replace(
        lobby,
        players=tuple(map(renewed, lobby.players)),
        opener=lobby.opener and renewed(lobby.opener),
        barred=tuple(map(renewed, lobby.barred)),
        match=match,
    )


def _unseat(lobby: Lobby, player: int, now: Moment) -> Lobby:
    lobby = replace(
        lobby,
        players=tuple(other for other in lobby.players if other.id != player),
        newcomers=_other_newcomers(lobby, player),
    )
    return crown(lobby, _heir(lobby), now) if lobby.host == player else lobby


def _heir(lobby: Lobby) -> int | None:
    """Who sat down first. During a game, whoever waits for the next one comes last."""
    match = lobby.match
    people = [one.id for one in lobby.members if one.is_person and one.id != lobby.host]
    if match:
        people.sort(key=lambda id: (not match.is_attended_by(id), not match.is_played_by(id)))
    return next(iter(people), None)


def _is_full(lobby: Lobby) -> bool:
    return len(lobby.people) >= (1 if lobby.solo else lobby.settings.rules.max_players)


def _with_room_for_a_person(lobby: Lobby) -> tuple[Player, ...]:
    if _is_full(lobby):
        raise Refused(Why.FULL)
    if len(lobby.players) < lobby.settings.rules.max_players:
        return lobby.players
    last_computer = [player for player in lobby.players if not player.is_person][-1]
    return tuple(player for player in lobby.players if player != last_computer)


def _other_newcomers(lobby: Lobby, player: int) -> tuple[Newcomer, ...]:
    return tuple(newcomer for newcomer in lobby.newcomers if newcomer.player.id != player)
