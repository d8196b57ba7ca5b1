"""A game from the deal to its end: where turn and legality are checked."""

from dataclasses import fields, replace
from operator import attrgetter

from core import rules
from core.cards import Card
from core.chance import shuffled
from core.errors import IllegalMove
from core.game import HouseRules, Move
from core.lobby import holdovers, line, votes
from core.lobby.changes import Change
from core.lobby.night import GameName
from core.lobby.refusals import Refused, Why
from core.lobby.rights import attended_seat
from core.lobby.state import Ending, Lobby, Match, Moment, Pause, Presence, Seat, Turn

MISSES_BEFORE_AUTOPILOT = 2

# All the fields but those that any move changes.
_STEADY = attrgetter(*{one.name for one in fields(Lobby)} - {"match", "touched"})
_STEADY_IN_MATCH = attrgetter(*{one.name for one in fields(Match)} - {"game", "turn", "played_for"})


def deal(lobby: Lobby, seed: int, now: Moment, house_rules: HouseRules | None = None) -> Lobby:
    """By the lobby's house rules, unless this game has its own."""
    house_rules = house_rules or lobby.settings.rules
    if len(lobby.players) < house_rules.min_players or not lobby.people:
        raise Refused(Why.TOO_FEW)
    if line.games_left(lobby) < 1:
        raise Refused(Why.TOO_MANY_AT_ONCE)
    players = shuffled(lobby.players, seed, "seats")  # X7
    if house_rules.duel and players[0].id == lobby.last_starter:  # H3
        players.reverse()
    game = rules.new_game(len(players), seed, house_rules, first=0)
    return replace(
        lobby,
        match=Match(game, tuple(map(Seat, players)), Turn(now.clock)),
        games=lobby.games + 1,
        last_starter=players[0].id,
        is_open=False,
        newcomers=(),
        self_start=None,
        name=GameName.MALL if lobby.side_games else lobby.name,
        cut_off=False,
        touched=now,
    )


def choose(lobby: Lobby, by: int, turn: int, card: Card | None) -> Lobby:
    """Pick up a card to aim it, or with None put it back."""
    match = _own_turn(lobby, by, turn)
    if card and all(move.card is not card for move in rules.legal_moves(match.game)):
        raise Refused(Why.ILLEGAL_MOVE)
    return replace(lobby, match=replace(match, turn=replace(match.turn, chosen=card)))


def play(lobby: Lobby, by: int, turn_number: int, move: Move, now: Moment) -> Change:
    match = _own_turn(lobby, by, turn_number)
    return _lay(lobby, match, move, Seat(match.on_turn.player), now)


def play_for_them(lobby: Lobby, move: Move, now: Moment, asked: bool = False) -> Change:
    """The move of a computer, of autopilot, or for someone whose time ran out or who `asked`."""
    match = lobby.running
    seat = match.on_turn
    if seat.player.is_person:
        match = replace(match, played_for=(*match.played_for, match.turn_number))
    if seat.is_attended and not asked:
        away = seat.missed + 1 >= MISSES_BEFORE_AUTOPILOT or lobby.is_silent(seat.player.id)
        seat = Seat(seat.player, Presence.AWAY if away else Presence.HERE, seat.missed + 1)
    return _lay(lobby, match, move, seat, now)


def pause(lobby: Lobby, paused: Pause, now: Moment) -> Lobby:
    if lobby.running.pause:
        raise Refused(Why.PAUSED)
    match = _plainly_back(lobby.running, paused.by)
    return settle(lobby, replace(match, pause=paused, turn=Turn(now.clock)), now)


def resume(lobby: Lobby, seat: int | None, now: Moment) -> Lobby:
    """Go on, with the whole time for the turn."""
    if not lobby.running.pause:
        raise Refused(Why.NOT_PAUSED)
    match = _plainly_back(lobby.running, seat)
    if not any(seat.is_attended for seat in match.seats):
        raise Refused(Why.EVERYONE_AWAY)
    return settle(lobby, replace(match, pause=None, turn=Turn(now.clock)), now)


def vote_for_helicopter(lobby: Lobby, by: int, now: Moment) -> Change:
    match, events = votes.for_helicopter(lobby.running, attended_seat(lobby, by))
    return Change(settle(lobby, match, now), events)


def vote_to_end(lobby: Lobby, by: int, now: Moment) -> Lobby:
    return settle(lobby, votes.to_end(lobby.running, attended_seat(lobby, by), now), now)


def end(lobby: Lobby, ending: Ending) -> Lobby:
    return replace(lobby, match=replace(lobby.running, ending=ending))


def settle(lobby: Lobby, match: Match, now: Moment) -> Lobby:
    """Put a changed match in its lobby, with all that follows from the change."""
    if match.game.outcome:
        match = replace(match, ending=Ending.WON)
    elif not match.people:
        match = replace(match, ending=Ending.DESERTED)
    elif not any(seat.is_attended for seat in match.seats):
        match = replace(match, pause=Pause(by=None))
    elif match.pause and match.pause.is_for_want_of_players:
        match = replace(match, pause=None, turn=Turn(now.clock))
    if not match.ending:
        match = votes.still_standing(match, now)
    return replace(lobby, match=match, touched=now)


def is_just_a_move(before: Lobby, after: Lobby) -> bool:
    return is_just_play(before, after) and before.running.turn_number < after.running.turn_number


def is_just_play(before: Lobby, after: Lobby) -> bool:
    """Whether all but the cards and the turn stands: the seats, the votes and the lobby."""
    old, new = before.under_way, after.under_way
    if not (old and new) or old.pause:
        return False
    heard = holdovers.hear_from(before, old.on_turn.player.id)
    return _STEADY_IN_MATCH(old) == _STEADY_IN_MATCH(new) and _STEADY(heard) == _STEADY(after)


def with_seat(match: Match, number: int, seat: Seat) -> Match:
    return replace(match, seats=(*match.seats[:number], seat, *match.seats[number + 1 :]))


def _plainly_back(match: Match, seat: int | None) -> Match:
    """Whoever pauses or resumes is no longer away."""
    return match if seat is None else with_seat(match, seat, Seat(match.seats[seat].player))


def _own_turn(lobby: Lobby, by: int, turn_number: int) -> Match:
    match, seat = lobby.running, attended_seat(lobby, by)
    if turn_number != match.turn_number:
        raise Refused(Why.OUT_OF_DATE)
    if seat != match.game.turn:
        raise Refused(Why.NOT_YOUR_TURN)
    if match.pause:
        raise Refused(Why.PAUSED)
    return match


def _lay(lobby: Lobby, match: Match, move: Move, mover: Seat, now: Moment) -> Change:
    try:
        game, events = rules.play(match.game, move)
    except IllegalMove:
        raise Refused(Why.ILLEGAL_MOVE) from None
    if mover != match.on_turn:
        match = with_seat(match, match.game.turn, mover)
    return Change(settle(lobby, replace(match, game=game, turn=Turn(now.clock)), now), events)
