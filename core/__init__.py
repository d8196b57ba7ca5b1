"""The card game «Зомби! Спасайся кто может!» as a library, with no I/O."""

from core.cards import Card
from core.errors import IllegalMove
from core.events import Event, Outcome, Victory
from core.game import Game, HouseRules, Move, Table
from core.rules import call_helicopter, legal_moves, new_game, play, replay
from core.views import View, view

__all__ = [
    "Card",
    "Event",
    "Game",
    "HouseRules",
    "IllegalMove",
    "Move",
    "Outcome",
    "Table",
    "Victory",
    "View",
    "call_helicopter",
    "legal_moves",
    "new_game",
    "play",
    "replay",
    "view",
]
