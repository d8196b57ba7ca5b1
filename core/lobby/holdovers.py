"""People keep their place from game to game, and some of them have put their phones down."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from core.lobby.state import Holdovers, Lobby


def carry_over(lobby: Lobby, people: Iterable[int]) -> Lobby:
    if lobby.solo:
        return lobby
    old, people = lobby.holdovers or Holdovers(), tuple(people)
    unready, silent = (tuple(dict.fromkeys((*ids, *people))) for ids in (old.unready, old.silent))
    return replace(lobby, holdovers=Holdovers(unready, silent))


def hear_from(lobby: Lobby, person: int) -> Lobby:
    if not (lobby.holdovers and lobby.is_silent(person)):
        return lobby
    silent = _without(lobby.holdovers.silent, {person})
    return replace(lobby, holdovers=replace(lobby.holdovers, silent=silent))


def clear(lobby: Lobby, people: Collection[int]) -> Lobby:
    """They have said that they are ready, or are gone."""
    if not (old := lobby.holdovers):
        return lobby
    new = Holdovers(_without(old.unready, people), _without(old.silent, people))
    return replace(lobby, holdovers=new)


def _without(ids: tuple[int, ...], people: Collection[int]) -> tuple[int, ...]:
    return tuple(id for id in ids if id not in people)
