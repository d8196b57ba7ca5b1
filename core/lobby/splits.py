"""How a crowd can be dealt into games side by side."""

from math import ceil

from core.game import MAX_PLAYERS
from core.lobby.night import MAX_GAMES_AT_ONCE
from core.lobby.state import Lobby


def even_split(lobby: Lobby) -> tuple[int, ...]:
    """The sizes of the games that everyone would be dealt into. Empty unless they are several."""
    people = len(lobby.free) if lobby.line else 0
    games = min(ceil(people / MAX_PLAYERS), games_left(lobby))
    if games < 2 or lobby.settings.rules.duel:
        return ()
    size, larger = divmod(min(people, games * MAX_PLAYERS), games)
    return (size + 1,) * larger + (size,) * (games - larger)


def games_left(lobby: Lobby) -> int:
    return MAX_GAMES_AT_ONCE - lobby.games_running
