"""A lobby that starts by itself after a countdown."""

from dataclasses import replace

import pytest

from core.lobby import GroupSettings, Refused, Settings, Why, intents
from core.lobby.state import MINUTE
from tests.core.lobbies import ADMIN, ANN, BOB, CAT
from tests.core.nights import Night, guests

FIVE_MINUTES = 5 * MINUTE


def starts_after(night, seconds):
    night.wait(seconds - 1)
    was_early = bool(night.games)
    night.wait(1)
    return bool(night.games) and not was_early


def test_it_counts_from_the_opening_and_not_from_the_last_to_join():
    night = Night([ANN, BOB], countdown=FIVE_MINUTES)
    night.wait(MINUTE)
    night.join([CAT])
    assert starts_after(night, 4 * MINUTE)


def test_a_crowd_is_dealt_side_by_side():
    night = Night(guests(15), countdown=FIVE_MINUTES)
    assert starts_after(night, FIVE_MINUTES) and len(night.games) == 3 and not night.lobby.cup


def test_with_too_few_it_goes_on_waiting_and_can_count_down_again():
    night = Night([ANN, BOB], countdown=FIVE_MINUTES)
    night.wait(FIVE_MINUTES)
    night.join([CAT])
    night.wait(FIVE_MINUTES)
    assert night.lobby.is_open and not night.games
    night.do(BOB, intents.AskForTime())
    assert starts_after(night, FIVE_MINUTES)


def test_more_time_comes_two_minutes_at_a_go_up_to_half_an_hour():
    night = Night([ANN, BOB, CAT], countdown=FIVE_MINUTES)
    with pytest.raises(Refused, match=Why.NO_MORE_TIME.name):
        for _ in range(13):
            night.do(CAT, intents.AskForTime())
    assert starts_after(night, 29 * MINUTE)


def test_turning_it_off_stops_it():
    night = Night([ANN, BOB, CAT], countdown=FIVE_MINUTES)
    night.do(ANN, intents.Configure(replace(night.lobby.settings, countdown=None)))
    night.wait(2 * FIVE_MINUTES)
    assert night.lobby.is_open and not night.games


def test_a_new_lobby_begins_with_the_groups_defaults_and_its_own_language():
    night = Night(language="de", language_chosen=True)
    night.do(ADMIN, intents.SetGroupSettings(GroupSettings(Settings(30, countdown=FIVE_MINUTES))))
    night.join([ANN, BOB, CAT])
    assert (night.lobby.settings.turn_seconds, night.lobby.settings.language) == (30, "de")
    assert starts_after(night, FIVE_MINUTES)
