"""The seats of the next game, the line behind them, and how a crowd splits into games."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from math import ceil

from core.game import MAX_PLAYERS
from core.lobby.night import MAX_GAMES_AT_ONCE
from core.lobby.players import Player
from core.lobby.state import Lobby

MAX_LINE = 42


def room(lobby: Lobby) -> int:
    """For how many more people. A duel has no line, since a small group is to see none."""
    rules = lobby.settings.rules
    places = 1 if lobby.solo else rules.max_players + (0 if rules.duel else MAX_LINE)
    return places - head_count(lobby)


def head_count(lobby: Lobby) -> int:
    """With those who will come back from a side game or a cup, whose places are kept."""
    held_back = lobby.cup.held_back if lobby.cup else ()
    return len(lobby.queue) + len(lobby.playing_beside) + len(held_back)


def admit(lobby: Lobby, people: Iterable[Player]) -> Lobby:
    """At the back, as far as there is room."""
    for person in people:
        if room(lobby) > 0 and not lobby.queued(person.id):
            lobby = replace(
                lobby,
                line=(*lobby.line, person),
                host=lobby.host or person.id,
                opener=None if lobby.host == person.id else lobby.opener,
            )
    return move_up(lobby)


def call_away(lobby: Lobby, people: Collection[int]) -> Lobby:
    """For a game beside the lobby. Its host stays its host, with no seat."""
    opener = lobby.crowned if lobby.host in people else lobby.opener
    return replace(without(lobby, people), opener=opener)


def without(lobby: Lobby, people: Collection[int]) -> Lobby:
    players, line = (
        tuple(player for player in players if player.id not in people)
        for players in (lobby.players, lobby.line)
    )
    return move_up(replace(lobby, players=players, line=line))


def move_up(lobby: Lobby) -> Lobby:
    """The line fills the seats. The last computers give up theirs, if there are too few."""
    seats = lobby.settings.rules.max_players
    empty = max(0, seats - len(lobby.people))
    players = [*lobby.players, *lobby.line[:empty]]
    computers = [player for player in players if not player.is_person]
    while len(players) > seats and computers:
        players.remove(computers.pop())
    return replace(lobby, players=tuple(players), line=lobby.line[empty:])


def rotate(lobby: Lobby) -> Lobby:
    """Those who have just played go behind those who have waited."""
    if not lobby.line:
        return lobby
    match = lobby.running
    order = sorted(lobby.queue, key=lambda person: match.is_played_by(person.id))
    return move_up(replace(lobby, players=(), line=tuple(order)))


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
