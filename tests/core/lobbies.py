"""Lobbies set up with just the people that a story needs."""

from dataclasses import replace

from core import legal_moves
from core.lobby import Actor, Lobby, Membership, Moment, Place, Player, Settings, act, intents

NOW = Moment(1000, 1000)
GROUP = -100
ANN, BOB, CAT, DAN, EVE, FAY = (
    Player(id, name) for id, name in enumerate(("Ann", "Bob", "Cat", "Dan", "Eve", "Fay"), 1)
)
ADMIN = Actor(Player(9, "Gus"), Membership.ADMIN)


def later(seconds):
    return Moment(NOW.clock + seconds, NOW.wall + seconds)


def do(lobby, who, intent, now=NOW):
    return act(lobby, who if isinstance(who, Actor) else Actor(who), intent, now).lobby


def gathered(*people, in_group=True, **settings):
    """An open lobby, hosted by the first."""
    place = Place(GROUP, title="Family") if in_group else None
    lobby = Lobby("abcdefghijkl", place, Settings(**settings), NOW)
    for person in people:
        lobby = do(lobby, person, intents.Join())
    return lobby


def playing(*people, **how):
    """A game just dealt, in which they play in this order."""
    lobby = do(gathered(*people, **how), people[0], intents.Start(seed=1))
    seats = sorted(lobby.match.seats, key=lambda seat: people.index(seat.player))
    return replace(lobby, match=replace(lobby.match, seats=tuple(seats)))


def any_move(lobby):
    """Who is on turn, and something that they could do."""
    match = lobby.match
    return match.on_turn.player, intents.Play(match.turn_number, legal_moves(match.game)[0])
