"""Who is in a lobby, and who hosts it."""

from dataclasses import replace
from itertools import count

from core.computers import Level
from core.lobby import cups, holdovers, line, rights, succession
from core.lobby.players import FORGOTTEN, Player, find, ids_of
from core.lobby.presence import can_return, presence_of, set_presence
from core.lobby.refusals import Refused, Why
from core.lobby.state import MINUTE, Ending, Lobby, Moment, Newcomer, Presence, SelfStart

NEWCOMER_WAIT = 3 * MINUTE
MAX_NEWCOMERS = 10  # that are shown by name


def open_up(lobby: Lobby, by: Player | None, now: Moment) -> Lobby:
    """Begin to gather players. Whoever opens an empty lobby hosts it; None is anonymous."""
    if lobby.match or (lobby.is_open and (lobby.host or not by)):
        return lobby
    if lobby.is_vacant:
        lobby = _with_defaults(replace(lobby, holdovers=None))
    if by and not lobby.people and not (lobby.side_games and lobby.host):
        lobby = crown(lobby, by, now)
    has_a_language = lobby.settings.language_chosen or (lobby.place and lobby.games)
    if by and not has_a_language and lobby.host == by.id:
        lobby = replace(lobby, settings=replace(lobby.settings, language=by.language))
    lobby = replace(lobby, is_open=True, has_waited=False, cut_off=False, touched=now)
    return begin_countdown(lobby, now)


def begin_countdown(lobby: Lobby, now: Moment) -> Lobby:
    seconds = lobby.is_open and not lobby.solo and lobby.settings.countdown
    return replace(lobby, self_start=SelfStart(now, seconds) if seconds else None)


def close_if_deserted(lobby: Lobby) -> Lobby:
    """Someone has gone. If they were the last, whoever comes next opens it afresh."""
    is_hosted = lobby.host is not None and not lobby.side_games
    if lobby.queue or lobby.newcomers or is_hosted:
        return lobby
    return replace(lobby, is_open=False, self_start=None)


def crown(lobby: Lobby, host: Player | None, now: Moment) -> Lobby:
    id = host.id if host else None
    opener = None if id and lobby.queued(id) else host
    removed = lobby.removed if id == lobby.host else ()
    return see_host(replace(lobby, host=id, opener=opener, removed=removed), now)


def see_host(lobby: Lobby, now: Moment) -> Lobby:
    return replace(lobby, host_seen=now.clock, host_is_silent=False)


def join(lobby: Lobby, player: Player, now: Moment) -> Lobby:
    """Take a seat in the next game or a place in line, and take back one's seat in this game."""
    if not can_return(lobby, player.id):
        _check_may_queue(lobby, player.id)
    elif not (lobby.running.is_played_by(player.id) or lobby.settings.rules.duel):
        check_may_return(lobby, player.id)
    lobby = set_presence(open_up(lobby, player, now), player.id, Presence.HERE, now)
    lobby = holdovers.clear(line.admit(lobby, [player]), {player.id})
    return replace(lobby, newcomers=_other_newcomers(lobby, player.id), touched=now)


def expect(lobby: Lobby, player: Player, now: Moment) -> Lobby:
    """Show someone as joining while they open their private chat, and keep a place for them."""
    if not (lobby.member(player.id) or lobby.side_game_of(player.id)):
        _check_for_room(lobby, player.id)
    if lobby.match or lobby.side_game_of(player.id):
        return lobby
    newcomers = (*_other_newcomers(lobby, player.id), Newcomer(player, now.clock + NEWCOMER_WAIT))
    return replace(open_up(lobby, player, now), newcomers=newcomers, touched=now)


def check_may_return(lobby: Lobby, person: int) -> None:
    """To a seat that they have given up."""
    rights.check_is_free(lobby, person)
    if not lobby.queued(person):
        _check_for_room(lobby, person)


def add_computer(lobby: Lobby, now: Moment) -> Lobby:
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
    return unseat(set_presence(lobby, player, presence, now), player, now)


def unseat(lobby: Lobby, player: int, now: Moment) -> Lobby:
    was_here = lobby.queued(player) or lobby.newcomer(player) or lobby.host == player
    lobby = holdovers.clear(cups.withdraw(line.without(lobby, {player}), player), {player})
    lobby = replace(lobby, newcomers=_other_newcomers(lobby, player))
    if lobby.host == player:
        lobby = crown(lobby, succession.heir(lobby), now)
    return close_if_deserted(lobby) if was_here else lobby


def lose_touch(lobby: Lobby, player: int, now: Moment) -> Lobby:
    """Their private chat is closed to us. A seat in a running game is kept for them."""
    presence = presence_of(lobby, player)
    if presence is None or presence.is_gone:
        return unseat(lobby, player, now)
    return set_presence(lobby, player, Presence.UNREACHABLE, now)


def regain_touch(lobby: Lobby, player: int, now: Moment) -> Lobby:
    if presence_of(lobby, player) is Presence.UNREACHABLE:
        return set_presence(lobby, player, Presence.HERE, now)
    return lobby


def clear_table(lobby: Lobby, now: Moment) -> Lobby:
    """Put an ended game away: count the win, and free the seats that ended on autopilot."""
    match, wins = lobby.running, lobby.score
    if lobby.parent:  # it has told its parent all that
        return Lobby(
            lobby.id, lobby.place, lobby.settings, now, games=lobby.games, parent=lobby.parent
        )
    if lobby.challenge or lobby.is_public:  # nobody keeps a seat in these
        return replace(lobby, match=None, players=(), host=None, touched=now)
    lobby = line.rotate(lobby)
    for seat in match.seats:
        if seat.presence in (Presence.AWAY, Presence.UNREACHABLE):
            lobby = unseat(lobby, seat.player.id, now)
        elif match.game.outcome and seat.player.novice:
            lobby = update_player(lobby, replace(seat.player, novice=False))
    lobby = replace(lobby, match=None, name=None, wins=wins, touched=now)
    lobby = holdovers.carry_over(lobby, ids_of(lobby.queue))
    if not lobby.crowned:
        return crown(lobby, succession.heir(lobby), now)
    # A host who played has been at the game until now, however long it took.
    return see_host(lobby, now) if match.is_attended_by(lobby.host) else lobby


def calls_for_another_game(ended: Lobby) -> bool:
    """A line has waited for this game's end, so nobody need ask for a rematch."""
    return bool(ended.waiting) and ended.running.ending is not Ending.EXPIRED


def update_player(lobby: Lobby, player: Player) -> Lobby:
    """Take note of a new name, language or level. An alias goes on hiding the name."""
    seats = lobby.match.seats if lobby.match else ()
    old = find((seat.player for seat in seats), player.id)
    return _substitute(
        lobby, player.id, player.known_as(old.alias) if old and old.alias else player
    )


def forget(lobby: Lobby, player: int, now: Moment) -> Lobby:
    """Leave no trace of someone. Their seat in a running game plays on, nameless."""
    return erase(drop(lobby, player, Presence.REMOVED, now), player)


def erase(lobby: Lobby, player: int) -> Lobby:
    def others(ids: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(id for id in ids if id != player)

    lobby = _substitute(unseat(lobby, player, lobby.touched), player, FORGOTTEN)
    return replace(
        lobby,
        removed=others(lobby.removed),
        barred=tuple(other for other in lobby.barred if other.id != player),
        wins={other: wins for other, wins in lobby.wins.items() if other != player},
        side_games=tuple(
            replace(game, people=others(game.people), away=others(game.away))
            for game in lobby.side_games
        ),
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
        line=tuple(map(renewed, lobby.line)),
        cup=lobby.cup and cups.with_players(lobby.cup, renewed),
        opener=lobby.opener and renewed(lobby.opener),
        barred=tuple(map(renewed, lobby.barred)),
        match=match,
    )


def _with_defaults(lobby: Lobby) -> Lobby:
    if not (defaults := lobby.group_settings.defaults):
        return lobby
    old = lobby.settings
    settings = replace(defaults, language=old.language, language_chosen=old.language_chosen)
    return line.move_up(replace(lobby, settings=settings))


def _check_may_queue(lobby: Lobby, person: int) -> None:
    if not lobby.queued(person):
        rights.check_is_free(lobby, person)
        _check_for_room(lobby, person)
    elif lobby.match and lobby.match.is_played_by(person):
        raise Refused(Why.ALREADY_SEATED)
    elif not lobby.is_unready(person):  # or else this says that they are ready
        raise Refused(Why.ALREADY_IN_LINE if find(lobby.waiting, person) else Why.ALREADY_SEATED)


def _check_for_room(lobby: Lobby, person: int) -> None:
    has_a_line = not (lobby.solo or lobby.settings.rules.duel)
    kept_for_others = len(lobby.newcomers) if has_a_line and not lobby.newcomer(person) else 0
    if line.room(lobby) <= kept_for_others:
        raise Refused(Why.LINE_IS_FULL if has_a_line else Why.FULL)


def _other_newcomers(lobby: Lobby, player: int) -> tuple[Newcomer, ...]:
    return tuple(newcomer for newcomer in lobby.newcomers if newcomer.player.id != player)
