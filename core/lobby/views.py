"""What one person may know about a lobby. Screens get nothing else."""

from dataclasses import dataclass, field, fields, replace
from typing import ClassVar, NamedTuple

from core.cards import Card
from core.lobby import line, votes
from core.lobby.deadlines import Countdown, countdown
from core.lobby.players import Player
from core.lobby.state import Ending, Lobby, LobbyFacts, Match, Moment, Pause, Seat, Stage
from core.rules import can_call_helicopter
from core.views import View, view


@dataclass(frozen=True, slots=True)
class Poll:
    votes: int
    needed: int
    has_mine: bool = field(default=False, compare=False)  # the viewer's own vote


@dataclass(frozen=True, slots=True, kw_only=True)
class LobbyView(LobbyFacts):
    """It has no place for a game, and so none for a hand, the deck or the seed."""

    match: ClassVar[None] = None
    crowned: Player | None
    members: tuple[Player, ...]
    is_playing: bool
    is_paused: bool
    waiting: tuple[Player, ...] = ()
    split: tuple[int, ...] = ()  # the sizes of the games that everyone can be dealt into
    has_room_for_a_game: bool = True


class MatchView(NamedTuple):
    """A tuple, since each reader of each move gets a copy, and a dataclass is slow to copy."""

    lobby: LobbyView
    game: View
    seats: tuple[Seat, ...]
    stage: Stage
    pause: Pause | None
    helicopter_poll: Poll | None  # None while it cannot be called
    end_poll: Poll
    ending: Ending | None
    countdown: Countdown | None
    score: dict[int, int]  # wins by player, with this game's
    # Only for the seat on turn:
    chosen: Card | None = None
    asks_for_helicopter: bool = False


_FACTS = tuple(fact.name for fact in fields(LobbyFacts))


def lobby_view(lobby: Lobby) -> LobbyView:
    return LobbyView(
        **{name: getattr(lobby, name) for name in _FACTS},
        crowned=lobby.crowned,
        members=lobby.members,
        is_playing=lobby.match is not None,
        is_paused=bool(lobby.match and lobby.match.pause),
        waiting=lobby.waiting,
        split=line.even_split(lobby),
        has_room_for_a_game=line.games_left(lobby) > 0,
    )


def match_view(lobby: Lobby, seat: int | None = None, now: Moment | None = None) -> MatchView:
    """The running game as `seat` sees it, or as a spectator does."""
    match, majority = lobby.running, lobby.running.majority
    helicopter_poll = Poll(match.count(match.helicopter_votes), majority)
    public = MatchView(
        lobby=lobby_view(lobby),
        game=view(match.game),
        seats=match.seats,
        stage=match.turn.stage,
        pause=match.pause,
        helicopter_poll=helicopter_poll if can_call_helicopter(match.game) else None,
        end_poll=Poll(match.count(match.end_votes), majority),
        ending=match.ending,
        countdown=countdown(lobby, now),
        score=lobby.score,
    )
    return from_seat(public, match, seat)


def from_seat(public: MatchView, match: Match, seat: int | None) -> MatchView:
    """A spectator's view with one seat's own added, for less than a new `match_view` costs."""
    if seat is None:
        return public
    seen = public._replace(game=view(match.game, seat))
    if seat == match.game.turn:
        is_asked = votes.asks_for_helicopter(match, seen.game)
        seen = seen._replace(chosen=match.turn.chosen, asks_for_helicopter=is_asked)
    if seat in match.end_votes:
        seen = seen._replace(end_poll=replace(seen.end_poll, has_mine=True))
    if seat in match.helicopter_votes and seen.helicopter_poll:
        seen = seen._replace(helicopter_poll=replace(seen.helicopter_poll, has_mine=True))
    return seen
