"""What one person may know about a lobby. Screens get nothing else."""

from dataclasses import dataclass, replace

from core.cards import Card
from core.lobby.state import Ending, Lobby, Pause, Seat, Stage
from core.rules import can_call_helicopter
from core.views import View, view


@dataclass(frozen=True, slots=True)
class Poll:
    votes: int
    needed: int


@dataclass(frozen=True, slots=True)
class MatchView:
    lobby: Lobby  # without its match
    game: View
    seats: tuple[Seat, ...]
    stage: Stage
    chosen: Card | None
    pause: Pause | None
    helicopter_poll: Poll | None  # None while it cannot be called
    end_poll: Poll
    ending: Ending | None


def without_secrets(lobby: Lobby) -> Lobby:
    return replace(lobby, match=None) if lobby.match else lobby


def match_view(lobby: Lobby, seat: int | None = None) -> MatchView:
    """The running game as `seat` sees it, or as a spectator does."""
    match = lobby.running
    return MatchView(
        lobby=without_secrets(lobby),
        game=view(match.game, seat),
        seats=match.seats,
        stage=match.turn.stage,
        chosen=match.turn.chosen if seat == match.game.turn else None,
        pause=match.pause,
        helicopter_poll=(
            Poll(match.count(match.helicopter_votes), match.majority)
            if can_call_helicopter(match.game)
            else None
        ),
        end_poll=Poll(match.count(match.end_votes), match.majority),
        ending=match.ending,
    )
