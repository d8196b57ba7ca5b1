"""A rematch does not wait for those who have gone."""

from dataclasses import replace

import pytest

from core import legal_moves
from core.lobby import Actor, Presence, intents, line, playing
from core.lobby.night import Cup
from core.lobby.offers import is_offered
from core.lobby.presence import presence_of
from tests.core.lobbies import ADMIN, ANN, BOB, CAT, NOW
from tests.core.nights import Night, guests


def after_a_game():
    night = Night([ANN, BOB, CAT])
    night.do(ANN, intents.Start(seed=1))
    night.play_out(night.lobby)
    night.do(ANN, intents.Open())
    return night


def after_one_miss(game, person):
    while True:
        is_theirs, move = game.match.on_turn.player == person, legal_moves(game.match.game)[0]
        game = playing.play_for_them(game, move, NOW, asked=not is_theirs).lobby
        if is_theirs:
            return presence_of(game, person.id)


@pytest.mark.parametrize("intent", [intents.SayReady(), intents.Join()], ids=str)
def test_whoever_asks_for_it_is_ready_and_the_others_say_so(intent):
    night = after_a_game()
    assert night.lobby.holdovers.unready == (BOB.id, CAT.id)
    night.do(BOB, intent)
    assert night.lobby.holdovers.unready == (CAT.id,)


def test_whoever_has_gone_on_to_wait_for_a_final_is_no_longer_asked():
    lobby = after_a_game().lobby
    assert is_offered(lobby, Actor(BOB), intents.SayReady())
    lobby = replace(line.call_away(lobby, {BOB.id}), cup=Cup(1, heats=(), finalists=(BOB,)))
    assert not is_offered(lobby, Actor(BOB), intents.SayReady())


def test_only_someone_who_has_done_nothing_since_goes_on_autopilot_at_their_first_miss():
    night = after_a_game()
    night.do(BOB, intents.Start(seed=2))
    presences = [after_one_miss(night.lobby, person) for person in (ANN, BOB, CAT)]
    assert presences == [Presence.HERE, Presence.HERE, Presence.AWAY]


def test_anything_done_in_the_new_game_shows_that_they_are_there():
    night = after_a_game()
    night.do(ANN, intents.Start(seed=2))
    night.do(CAT, intents.VoteToEnd())
    assert after_one_miss(night.lobby, CAT) is Presence.HERE


def test_silence_follows_people_into_games_side_by_side():
    night = Night(people := guests(8))
    night.split()
    assert after_one_miss(night.where(people[0]), people[0]) is Presence.HERE
    for game in night.games:
        night.play_out(game)
    night.do(people[1], intents.SayReady())
    night.split(by=ADMIN)
    presences = [after_one_miss(night.where(person), person) for person in people[:2]]
    assert presences == [Presence.AWAY, Presence.HERE]
