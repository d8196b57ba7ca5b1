"""A game from the deal to its end: the one door where identity, turn and legality are checked."""

from dataclasses import replace

from core import rules
from core.cards import Card
from core.chance import shuffled
from core.errors import IllegalMove
from core.game import Move
from core.lobby.refusals import Refused, Why
from core.lobby.state import Ending, Lobby, Match, Moment, Pause, Presence, Seat, Turn

MISSES_BEFORE_AUTOPILOT = 2


def start(lobby: Lobby, by: int, seed: int, now: Moment) -> Lobby:
    if lobby.match:
        raise Refused(Why.GAME_RUNNING)
    if not lobby.player(by):
        raise Refused(Why.NOT_SEATED)
    if lobby.missing:
        raise Refused(Why.TOO_FEW)
    players = shuffled(lobby.players, seed, "seats")  # X7
    if lobby.settings.rules.duel and players[0].id == lobby.last_starter:  # H3
        players.reverse()
    game = rules.new_game(len(players), seed, lobby.settings.rules, first=0)
    return replace(
        lobby,
        match=Match(game, tuple(map(Seat, players)), Turn(now.clock)),
        games=lobby.games + 1,
        last_starter=players[0].id,
        is_open=False,
        newcomers=(),
        cut_off=False,
        touched=now,
    )


def choose(lobby: Lobby, by: int, turn: int, card: Card | None) -> Lobby:
    """Pick up a card to aim it, or with None put it back."""
    match = _own_turn(lobby, by, turn)
    if card and all(move.card is not card for move in rules.legal_moves(match.game)):
        raise Refused(Why.ILLEGAL_MOVE)
    return replace(lobby, match=replace(match, turn=replace(match.turn, chosen=card)))


def play(lobby: Lobby, by: int, turn: int, move: Move, now: Moment) -> Lobby:
    match = _own_turn(lobby, by, turn)
    return _lay(lobby, move, replace(match.on_turn, missed=0), now)


def play_for_them(lobby: Lobby, move: Move, now: Moment) -> Lobby:
    """The move of a computer, of autopilot, or for someone whose time ran out."""
    seat = lobby.running.on_turn
    if seat.is_attended:
        away = seat.missed + 1 >= MISSES_BEFORE_AUTOPILOT
        seat = Seat(seat.player, Presence.AWAY if away else Presence.HERE, seat.missed + 1)
    return _lay(lobby, move, seat, now)


def pause(lobby: Lobby, by: int, now: Moment) -> Lobby:
    match, seat = lobby.running, attended_seat(lobby, by)
    if match.pause:
        raise Refused(Why.PAUSED)
    return settle(lobby, replace(match, pause=Pause(seat), turn=Turn(now.clock)), now)


def resume(lobby: Lobby, by: int, now: Moment) -> Lobby:
    """Go on, with the whole time for the turn. Whoever resumes is plainly back."""
    match, seat = lobby.running, seat_in_game(lobby, by)
    if not match.pause:
        raise Refused(Why.NOT_PAUSED)
    match = with_seat(match, seat, Seat(match.seats[seat].player))
    return settle(lobby, replace(match, pause=None, turn=Turn(now.clock)), now)


def vote_for_helicopter(lobby: Lobby, by: int, now: Moment) -> Lobby:
    match, seat = lobby.running, attended_seat(lobby, by)
    if not rules.can_call_helicopter(match.game):
        raise Refused(Why.NO_HELICOPTER)
    return settle(lobby, replace(match, helicopter_votes=_add(match.helicopter_votes, seat)), now)


def vote_to_end(lobby: Lobby, by: int, now: Moment) -> Lobby:
    """The way out for players whose host has vanished."""
    match, seat = lobby.running, attended_seat(lobby, by)
    return settle(lobby, replace(match, end_votes=_add(match.end_votes, seat)), now)


def withdraw_end_votes(lobby: Lobby) -> Lobby:
    return replace(lobby, match=replace(lobby.running, end_votes=()))


def end(lobby: Lobby, ending: Ending) -> Lobby:
    return replace(lobby, match=replace(lobby.running, ending=ending))


def settle(lobby: Lobby, match: Match, now: Moment) -> Lobby:
    """Put a changed match in its lobby, with all that follows from the change."""
    if match.game.outcome:
        match = replace(match, ending=Ending.WON)
    elif all(seat.presence.is_gone for seat in match.seats if seat.player.is_person):
        match = replace(match, ending=Ending.DESERTED)
    elif match.count(match.end_votes) >= match.majority:
        match = replace(match, ending=Ending.STOPPED)
    elif not any(seat.is_attended for seat in match.seats):
        match = replace(match, pause=Pause(by=None))
    elif match.pause and match.pause.by is None:
        match = replace(match, pause=None, turn=Turn(now.clock))
    if not match.ending and match.count(match.helicopter_votes) >= match.majority:
        match = replace(match, game=rules.call_helicopter(match.game)[0], helicopter_votes=())
    return replace(lobby, match=match, touched=now)


def seat_in_game(lobby: Lobby, player: int) -> int:
    match = lobby.running
    seat = match.seat_of(player)
    if seat is None or match.seats[seat].presence.is_gone:
        raise Refused(Why.NOT_PLAYING)
    return seat


def attended_seat(lobby: Lobby, player: int) -> int:
    seat = seat_in_game(lobby, player)
    if not lobby.running.seats[seat].is_attended:
        raise Refused(Why.ON_AUTOPILOT)
    return seat


def with_seat(match: Match, number: int, seat: Seat) -> Match:
    return replace(match, seats=(*match.seats[:number], seat, *match.seats[number + 1 :]))


def _own_turn(lobby: Lobby, by: int, turn: int) -> Match:
    match, seat = lobby.running, attended_seat(lobby, by)
    if turn != match.game.turns_taken:
        raise Refused(Why.OUT_OF_DATE)
    if seat != match.game.turn:
        raise Refused(Why.NOT_YOUR_TURN)
    if match.pause:
        raise Refused(Why.PAUSED)
    return match


def _lay(lobby: Lobby, move: Move, mover: Seat, now: Moment) -> Lobby:
    match = lobby.running
    try:
        game, _ = rules.play(match.game, move)
    except IllegalMove:
        raise Refused(Why.ILLEGAL_MOVE) from None
    match = with_seat(match, match.game.turn, mover)
    return settle(lobby, replace(match, game=game, turn=Turn(now.clock)), now)


def _add(votes: tuple[int, ...], seat: int) -> tuple[int, ...]:
    if seat in votes:
        raise Refused(Why.ALREADY_VOTED)
    return (*votes, seat)
