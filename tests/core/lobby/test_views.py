"""Secrecy is a type: screens get views, and a view has no place for a secret."""

import ast
from dataclasses import fields, is_dataclass, replace
from typing import get_args, get_type_hints

import pytest

from core import Game
from core.lobby import Lobby, LobbyView, Match, MatchView, Player, lobby_view
from tests.core.lobbies import ANN, BOB, CAT, playing
from tests.support.servers import ROOT

SECRETS = {Game, Match, Lobby}


def types_within(kind):
    yield kind
    parts = get_args(kind)
    if is_dataclass(kind):
        parts = [get_type_hints(kind)[field.name] for field in fields(kind)]
    elif hasattr(kind, "_fields"):
        parts = get_type_hints(kind).values()
    for part in parts:
        yield from types_within(part)


@pytest.mark.parametrize("view", [LobbyView, MatchView])
def test_no_field_of_a_view_can_hold_a_game(view):
    assert not SECRETS & set(types_within(view))
    assert Player in types_within(view)
    assert set(types_within(Lobby)) >= SECRETS


def test_a_game_cannot_be_put_into_a_lobbys_view():
    lobby = playing(ANN, BOB, CAT)
    with pytest.raises(TypeError):
        replace(lobby_view(lobby), match=lobby.match)


def test_no_screen_is_handed_a_lobby_or_a_match():
    imported = {
        (path.name, name.name)
        for path in ROOT.glob("tg_bot/screens/**/*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.ImportFrom)
        for name in node.names
    }
    assert ("board.py", "MatchView") in imported
    assert [pair for pair in imported if pair[1] in {kind.__name__ for kind in SECRETS}] == []
