"""The place where people gather and play game after game.

Every action is a function from one `Lobby` to the next. One that is not allowed raises `Refused`.
"""

from core.lobby.refusals import Refused, Why
from core.lobby.state import (
    Ending,
    Lobby,
    Match,
    Moment,
    Place,
    Player,
    Presence,
    Seat,
    Settings,
    Stage,
)
from core.lobby.views import MatchView, match_view, without_secrets

__all__ = [
    "Ending",
    "Lobby",
    "Match",
    "MatchView",
    "Moment",
    "Place",
    "Player",
    "Presence",
    "Refused",
    "Seat",
    "Settings",
    "Stage",
    "Why",
    "match_view",
    "without_secrets",
]
