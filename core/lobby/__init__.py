"""The place where people gather and play game after game.

`act` takes a lobby, who acts and their intent, and returns the next lobby or raises `Refused`.
"""

from core.lobby.acting import act
from core.lobby.changes import Change
from core.lobby.players import Player
from core.lobby.refusals import Refused, Why
from core.lobby.rights import Actor, Membership
from core.lobby.state import (
    Ending,
    GroupSettings,
    Lobby,
    Match,
    Moment,
    Place,
    Presence,
    Seat,
    Settings,
    Stage,
)
from core.lobby.views import LobbyView, MatchView, lobby_view, match_view

__all__ = [
    "Actor",
    "Change",
    "Ending",
    "GroupSettings",
    "Lobby",
    "LobbyView",
    "Match",
    "MatchView",
    "Membership",
    "Moment",
    "Place",
    "Player",
    "Presence",
    "Refused",
    "Seat",
    "Settings",
    "Stage",
    "Why",
    "act",
    "lobby_view",
    "match_view",
]
