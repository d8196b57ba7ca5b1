"""Who may take the host's place, when, and who inherits it."""

from dataclasses import replace

import pytest

from core.lobby import (
    Actor,
    Presence,
    Refused,
    Why,
    act,
    deadlines,
    intents,
    is_offered,
)
from core.lobby.changes import TookCharge
from core.lobby.presence import set_presence
from core.lobby.state import DAY, MINUTE
from tests.core.lobbies import ADMIN, ANN, BOB, CAT, DAN, EVE, NOW, do, gathered, later, playing
from tests.core.nights import Night, guests

CROWN = intents.TakeCrown()


def refusal(lobby, who, now=NOW):
    try:
        do(lobby, who, CROWN, now)
    except Refused as refused:
        return refused.why
    return None


def hosted_with_no_seat(*people):
    lobby = do(gathered(), ANN, intents.Open())
    for person in people:
        lobby = do(lobby, person, intents.Join())
    return lobby


def split(as_cup=True, count=8):
    """Ann hosts and plays, and Bob has come too late."""
    night = Night([ANN, *guests(count - 1)])
    night.split(as_cup)
    night.join([BOB])
    (other, *_) = (game for game in night.games if not game.member(ANN.id))
    return night, other


def doze_off(night, person):
    night.save(set_presence(night.where(person), person.id, Presence.AWAY, night.now))


def test_the_crown_is_taken_by_a_tap_and_all_are_told():
    lobby, events = act(gathered(ANN, BOB, CAT), Actor(BOB), CROWN, later(10 * MINUTE))
    assert lobby.crowned == BOB and events == (TookCharge(BOB),)
    assert refusal(lobby, BOB, later(10 * MINUTE)) is Why.ALREADY_HOST
    assert refusal(lobby, CAT, later(10 * MINUTE)) is Why.HOST_IS_HERE


@pytest.mark.parametrize(
    "lobby, patience",
    [
        (gathered(ANN, BOB), 10 * MINUTE),
        (hosted_with_no_seat(BOB), 2 * MINUTE),
        (do(hosted_with_no_seat(BOB, CAT, DAN), BOB, intents.Start(seed=1)), 2 * MINUTE),
        (
            do(do(hosted_with_no_seat(BOB, CAT, DAN), BOB, intents.Start(1)), ANN, intents.Join()),
            10 * MINUTE,
        ),
    ],
    ids=["seated", "no place", "no place in a game", "waiting in a game"],
)
def test_a_host_in_no_game_is_away_after_a_silence_and_a_timer_says_so(lobby, patience):
    lobby = replace(lobby, settings=replace(lobby.settings, turn_seconds=DAY))
    assert refusal(lobby, BOB, later(patience - 1)) is Why.HOST_IS_HERE
    assert refusal(lobby, BOB, later(patience)) is None
    assert deadlines.due_at(lobby, 0) == later(patience).clock
    silent = deadlines.catch_up(lobby, later(patience))
    assert is_offered(silent, Actor(BOB), intents.TakeCrown())
    assert not is_offered(lobby, None, intents.TakeCrown())

    back = do(silent, ANN, intents.Manage(), later(patience))
    assert not is_offered(back, None, intents.TakeCrown())
    assert refusal(back, BOB, later(2 * patience - 1)) is Why.HOST_IS_HERE


def test_in_a_game_only_those_who_play_it_replace_a_host_on_autopilot():
    lobby = do(playing(ANN, BOB, CAT), EVE, intents.Join())
    assert refusal(lobby, BOB, later(DAY)) is Why.HOST_IS_HERE
    for sleeper in (ANN, CAT):
        lobby = set_presence(lobby, sleeper.id, Presence.AWAY, NOW)
    assert [refusal(lobby, who) for who in (BOB, CAT, EVE, DAN, ADMIN)] == [
        *(None, Why.ON_AUTOPILOT),
        *[Why.NOT_PLAYING] * 3,
    ]


def test_someone_with_no_place_never_takes_it():
    lobby = gathered(ANN, BOB)
    assert {refusal(lobby, who, later(10 * MINUTE)) for who in (DAN, ADMIN)} == {Why.NOT_SEATED}


def test_whoever_the_host_has_removed_neither_takes_nor_inherits_it():
    lobby = do(do(gathered(ANN, BOB), ANN, intents.Remove(BOB.id)), BOB, intents.Join())
    lobby = do(lobby, CAT, intents.Join())
    assert refusal(lobby, BOB, later(10 * MINUTE)) is Why.REMOVED_BY_HOST
    lobby = do(lobby, ANN, intents.Leave())
    assert lobby.crowned == CAT
    assert refusal(lobby, BOB, later(10 * MINUTE)) is None, "Cat has not removed him"


def test_a_removal_in_the_hosts_own_side_game_counts_in_the_lobby():
    night, _ = split(as_cup=False)
    pest = next(one for one in night.where(ANN).people if one != ANN)
    night.do(ANN, intents.Remove(pest.id), night.where(ANN))
    night.join([pest])
    doze_off(night, ANN)
    assert (refusal(night.lobby, pest), refusal(night.lobby, BOB)) == (Why.REMOVED_BY_HOST, None)


def test_a_host_who_plays_beside_the_lobby_is_away_only_on_autopilot():
    night, _ = split(as_cup=False)
    assert refusal(night.lobby, BOB, later(DAY)) is Why.HOST_IS_HERE
    doze_off(night, ANN)
    assert refusal(night.lobby, BOB) is None
    night.do(ANN, intents.ComeBack(), night.where(ANN))
    assert refusal(night.lobby, BOB) is Why.HOST_IS_HERE


def test_during_a_cup_only_those_who_are_still_in_it_may_take_it():
    night, other = split(count=15)
    doze_off(night, ANN)
    winner, *_, last = night.decide(other, 5, 4, 3, 2)
    assert [refusal(night.lobby, who) for who in (BOB, last, winner)] == [
        *[Why.NOT_IN_THE_CUP] * 2,
        None,
    ]
    rival = next(one for one in night.where(ANN).people if one != ANN)
    night.do(rival, CROWN)
    assert night.lobby.crowned == rival


@pytest.mark.parametrize("way", ["leaves", "ends on autopilot"])
def test_during_a_cup_a_latecomer_does_not_inherit_it(way):
    night, _ = split()
    if way == "leaves":
        night.do(ANN, intents.Leave(), night.where(ANN))
    else:
        doze_off(night, ANN)
        night.decide(night.where(ANN), 5)
    assert night.lobby.crowned in night.lobby.contenders


def test_an_idle_lobby_leaves_the_crown_with_a_host_who_plays_beside_it():
    night, _ = split()
    assert deadlines.catch_up(night.lobby, later(DAY)).crowned == ANN
