"""What one person may know about a lobby. Screens get nothing else."""

from dataclasses import dataclass, field, fields, replace
from typing import Any, ClassVar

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


@dataclass(frozen=True, slots=True)
class MatchView:
    lobby: LobbyView
    game: View
    seats: tuple[Seat, ...]
    stage: Stage
    chosen: Card | None
    pause: Pause | None
    helicopter_poll: Poll | None  # None while it cannot be called
    end_poll: Poll
    ending: Ending | None
    countdown: Countdown | None = None
    asks_for_helicopter: bool = False
    score: dict[int, int] = field(default_factory=dict)  # wins by player, with this game's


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
    match = lobby.running
    return MatchView(
        lobby=lobby_view(lobby),
        seats=match.seats,
        stage=match.turn.stage,
        pause=match.pause,
        ending=match.ending,
        countdown=countdown(lobby, now),
        score=lobby.score,
        **_seen_by(match, seat),
    )


def from_seat(seen: MatchView, match: Match, seat: int | None) -> MatchView:
    """The same moment as that seat sees it, for less than a new `match_view` costs."""
    return replace(seen, **_seen_by(match, seat))


def _seen_by(match: Match, seat: int | None) -> dict[str, Any]:
    """The fields that differ from seat to seat."""
    seen, is_on_turn = view(match.game, seat), seat == match.game.turn
    can_call = can_call_helicopter(match.game)
    return {
        "game": seen,
        "chosen": match.turn.chosen if is_on_turn else None,
        "helicopter_poll": _poll(match, match.helicopter_votes, seat) if can_call else None,
        "end_poll": _poll(match, match.end_votes, seat),
        "asks_for_helicopter": is_on_turn and votes.asks_for_helicopter(match, seen),
    }


def _poll(match: Match, votes: tuple[int, ...], seat: int | None) -> Poll:
    return Poll(match.count(votes), match.majority, seat in votes)
