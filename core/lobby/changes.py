"""A lobby's next state, with what happened on the way that the state alone does not tell."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from core.events import Event
from core.lobby.night import GameName
from core.lobby.players import Player
from core.lobby.state import Lobby


@dataclass(frozen=True, slots=True)
class TookCharge:
    """Someone took the place of a host who was away."""

    player: Player


@dataclass(frozen=True, slots=True)
class Removed:
    player: Player
    for_good: bool


@dataclass(frozen=True, slots=True)
class LeftTheGroup:
    player: Player


@dataclass(frozen=True, slots=True)
class LostTouch:
    """Their private chat is closed to us."""

    player: Player
    deleted: bool  # their whole account


@dataclass(frozen=True, slots=True)
class DealtAside:
    """These people have left the lobby for a game beside it, which is yet to be made."""

    name: GameName
    players: tuple[Player, ...]
    silent: tuple[int, ...]


_AboutPeople = TookCharge | Removed | LeftTheGroup | LostTouch | DealtAside
LobbyEvent = Event | _AboutPeople


def of_the_game(events: Iterable[LobbyEvent]) -> tuple[Event, ...]:
    return tuple(event for event in events if not isinstance(event, _AboutPeople))


class Change(NamedTuple):
    lobby: Lobby
    events: tuple[LobbyEvent, ...] = ()
