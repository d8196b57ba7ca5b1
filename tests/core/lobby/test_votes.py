from dataclasses import replace

import pytest

from core.lobby import Ending, Presence, Refused, Why, deadlines, intents
from core.lobby.presence import set_presence
from tests.core.lobbies import ANN, BOB, CAT, DAN, NOW, any_move, do, later, playing

VOTE = intents.VoteToEnd()


def after_moves(lobby, moves, now=NOW):
    for _ in range(moves):
        lobby = do(lobby, *any_move(lobby), now)
    return lobby


def test_a_majority_of_those_who_are_here_ends_the_game():
    lobby = do(do(playing(ANN, BOB, CAT, DAN), BOB, VOTE), CAT, VOTE)
    assert not lobby.match.ending
    with pytest.raises(Refused, match=Why.ALREADY_VOTED.name):
        do(lobby, BOB, VOTE)
    assert do(lobby, DAN, VOTE).match.ending is Ending.STOPPED


@pytest.mark.parametrize("presence", [one for one in Presence if one is not Presence.HERE])
def test_going_away_calls_off_a_vote_that_it_would_complete(presence):
    lobby = do(do(playing(ANN, BOB, CAT, DAN), BOB, VOTE), CAT, VOTE)
    match = set_presence(lobby, DAN.id, presence, NOW).match
    assert not match.ending and match.end_votes == ()


def test_going_away_does_not_call_the_helicopter_either():
    lobby = playing(ANN, BOB, CAT, DAN)
    game = replace(lobby.match.game, turns_taken=200)
    lobby = replace(lobby, match=replace(lobby.match, game=game))
    for voter in (BOB, CAT):
        lobby = do(lobby, voter, intents.VoteForHelicopter())

    assert do(lobby, DAN, intents.Leave()).match.game == game
    assert do(lobby, DAN, intents.VoteForHelicopter()).match.game != game


def test_a_vote_goes_away_with_its_voter():
    lobby = set_presence(do(playing(ANN, BOB, CAT), BOB, VOTE), BOB.id, Presence.AWAY, NOW)
    lobby = do(do(lobby, BOB, intents.ComeBack()), CAT, VOTE)
    assert not lobby.match.ending and lobby.match.end_votes == (2,)


@pytest.mark.parametrize(
    "moves, seconds, stands", [(5, 9999, True), (6, 119, True), (6, 120, False)]
)
def test_a_vote_lapses_after_two_rounds_or_two_minutes_whichever_is_longer(moves, seconds, stands):
    lobby = after_moves(do(playing(ANN, BOB, CAT, turn_seconds=None), BOB, VOTE), moves)
    assert bool(deadlines.catch_up(lobby, later(seconds)).match.end_votes) == stands


def test_a_lapse_has_a_timer_or_comes_with_the_move_that_ends_the_second_round():
    lobby = do(playing(ANN, BOB, CAT, turn_seconds=None), BOB, VOTE)
    assert deadlines.due_at(after_moves(lobby, 6), computer_delay=0) == later(120).clock
    assert after_moves(lobby, 6, later(120)).match.end_votes == ()
