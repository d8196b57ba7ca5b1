from dataclasses import replace

import pytest

from core.lobby import Actor, GroupSettings, Player, Refused, Why, intents, is_offered, succession
from tests.core.lobbies import ADMIN, ANN, BOB, CAT, DAN, NOW, do, gathered, later, playing

SEVEN = [Player(id, f"P{id}") for id in range(1, 8)]


def offered_to(lobby, intent, *people):
    return [one for one in people if is_offered(lobby, Actor(one), intent)]


def test_with_seven_seated_nobody_is_offered_a_computer():
    assert is_offered(gathered(*SEVEN[:6]), None, intents.AddComputer())
    assert not is_offered(gathered(*SEVEN), None, intents.AddComputer())
    assert not offered_to(gathered(*SEVEN), intents.AddComputer(), *SEVEN)


def test_a_start_is_offered_to_the_seated_once_there_are_enough():
    assert not is_offered(gathered(ANN, BOB), None, intents.Start(0))
    assert offered_to(gathered(ANN, BOB, CAT), intents.Start(0), ANN, CAT, DAN) == [ANN, CAT]


def test_a_shared_message_offers_what_anyone_at_all_could_do():
    strict = replace(gathered(ANN, BOB, CAT), group_settings=GroupSettings(admins_start=True))
    assert not offered_to(strict, intents.Start(0), ANN, BOB, CAT)
    assert is_offered(strict, ADMIN, intents.Start(0))
    assert is_offered(strict, None, intents.Start(0))
    assert is_offered(strict, None, intents.Leave())
    assert not is_offered(do(gathered(ANN), ANN, intents.Leave()), None, intents.Leave())


def test_the_crown_is_offered_by_the_state_and_not_by_the_time():
    lobby = gathered(ANN, BOB)
    assert not is_offered(lobby, None, intents.TakeCrown())
    silent = succession.note_silence(lobby, later(succession.HOST_PATIENCE))
    assert offered_to(silent, intents.TakeCrown(), ANN, BOB, CAT) == [BOB]


def test_what_would_change_nothing_is_not_offered():
    lobby = gathered(ANN, BOB)
    assert do(lobby, BOB, intents.SayReady()) == lobby
    assert not is_offered(lobby, Actor(BOB), intents.SayReady())


def test_the_same_intent_ends_a_game_for_its_host_and_is_a_vote_for_a_player():
    lobby = playing(ANN, BOB, CAT)
    assert do(lobby, ANN, intents.EndOrVote()).match.ending
    assert do(lobby, ADMIN, intents.EndOrVote()).match.ending
    voted = do(lobby, BOB, intents.EndOrVote())
    assert (voted.match.ending, voted.match.end_votes) == (None, (1,))
    assert offered_to(voted, intents.EndOrVote(), ANN, BOB, CAT, DAN) == [ANN, CAT]


def test_a_rematch_seats_only_whoever_wants_a_seat():
    closed = replace(gathered(ANN, BOB), is_open=False)
    assert do(closed, CAT, intents.Rematch(0)).people == (ANN, BOB, CAT)
    opened = do(closed, CAT, intents.Rematch(0, wants_a_seat=False))
    assert (opened.is_open, opened.people) == (True, (ANN, BOB))


def test_alone_a_rematch_deals_if_there_are_computers_enough():
    alone = do(replace(gathered(ANN, in_group=False), solo=True), ANN, intents.AddComputer())
    assert not do(alone, ANN, intents.Rematch(1)).match
    assert do(do(alone, ANN, intents.AddComputer()), ANN, intents.Rematch(1)).match


def test_during_a_game_a_rematch_is_only_for_those_who_come_from_another():
    lobby = playing(ANN, BOB, CAT)
    with pytest.raises(Refused, match=Why.GAME_RUNNING.name):
        do(lobby, DAN, intents.Rematch(0), NOW)
    assert do(lobby, DAN, intents.Rematch(0, after_side_game=True)).queued(DAN.id)
