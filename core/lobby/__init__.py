"""The place where people gather and play game after game.

`act` takes a lobby, who acts and their intent, and returns the next lobby or raises `Refused`.
`is_offered` says beforehand whether it would.
"""

from core.lobby.acting import act
from core.lobby.changes import Change
from core.lobby.offers import is_offered, offers_stand
from core.lobby.players import Player
from core.lobby.playing import is_just_a_move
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
    "is_just_a_move",
    "is_offered",
    "lobby_view",
    "match_view",
    "offers_stand",
]
