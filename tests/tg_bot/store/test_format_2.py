"""What format 2 adds, and how it gets on with format 1."""

import json
from dataclasses import replace

import pytest

from core.lobby import Actor, Player, intents
from core.lobby.state import VoteStart
from tests.core.lobbies import ADMIN, ANN, BOB, CAT, any_move, do, gathered, playing
from tests.support.moments import SAVED
from tg_bot.store.formats import NewerFormat
from tg_bot.store.records import LOBBY, LOG, Log
from tg_bot.store.windows import THE_GROUP, WINDOWS, Pane

AS_FORMAT_1_READS = replace(LOBBY, migrations=(), format_for=None)


def stored(kind, file):
    keys = json.loads((SAVED / file).read_text("utf-8"))["keys"]
    (text,) = (key["writes"][0][0] for key in keys if key["name"].startswith(f"{kind.name}:"))
    return kind.read("", text)


def test_a_vote_of_format_1_counts_from_the_lobbys_last_change():
    lobby = stored(LOBBY, "1/vote.json")
    assert lobby.match.end_votes
    assert lobby.match.end_vote_began == VoteStart(lobby.touched.clock, lobby.match.turn_number)
    assert stored(LOBBY, "1/paused.json").match.end_vote_began is None


def test_all_that_format_2_adds_is_read_back():
    lobby, windows = stored(LOBBY, "2/mid-game.json"), stored(WINDOWS, "2/mid-game.json")
    assert [player.name for player in lobby.barred] == ["Dan"]
    assert (lobby.match.played_for, lobby.match.end_vote_began.turn_number) == ((7,), 9)
    assert [(window.reader == THE_GROUP, window.pane) for window in windows] == [
        (True, Pane.END_QUESTION),
        (False, Pane.BOARD),
    ]


def test_an_ordinary_game_stays_open_to_a_replica_of_format_1():
    lobby = playing(ANN, BOB, CAT)
    for ordinary in (gathered(ANN), do(lobby, *any_move(lobby)), do(lobby, BOB, intents.Leave())):
        assert AS_FORMAT_1_READS.read("", LOBBY.write(ordinary)) == ordinary


GAME = playing(ANN, BOB, CAT)


@pytest.mark.parametrize(
    "lobby",
    [
        do(gathered(), Actor(Player(7, "Hal")), intents.Open()),
        do(GAME, ADMIN, intents.Remove(BOB.id, for_good=True)),
        do(GAME, BOB, intents.VoteToEnd()),
        do(GAME, ADMIN, intents.PauseGame()),
        replace(GAME, match=replace(GAME.match, played_for=(0,))),
    ],
    ids=["opener", "kept out", "vote", "admin's pause", "autopilot's move"],
)
def test_what_format_1_would_lose_is_kept_from_it(lobby):
    assert LOBBY.read("", LOBBY.write(lobby)) == lobby
    assert json.loads(LOG.write(Log(lobby)))["format"] == 2
    with pytest.raises(NewerFormat):
        AS_FORMAT_1_READS.read("", LOBBY.write(lobby))
