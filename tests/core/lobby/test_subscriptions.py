"""When 🔔 rings."""

import pytest

from core.lobby import intents, playing, seating, subscriptions
from core.lobby.state import DAY, HOUR, Ending
from tests.core import lobbies
from tests.core.lobbies import ADMIN, ANN, BOB, CAT, DAN, NOW, do, gathered, later
from tests.core.nights import Night, guests


def after_a_game():
    return seating.clear_table(playing.end(lobbies.playing(ANN, BOB, CAT), Ending.STOPPED), NOW)


def side_by_side():
    night = Night(guests(8))
    night.split()
    return night.lobby


def open_and_empty():
    return do(gathered(), ADMIN, intents.Open())


@pytest.mark.parametrize(
    "lobby, intent, at_once, after_a_lull",
    [
        (gathered, intents.Open(), True, True),
        (gathered, intents.Join(), True, True),
        (after_a_game, intents.Open(), False, True),
        (open_and_empty, intents.Join(), False, True),
        (open_and_empty, intents.BeginJoining(), False, True),
        (lambda: gathered(ANN), intents.Join(), False, False),
        (lambda: lobbies.playing(ANN, BOB, CAT), intents.Join(), False, False),
        (side_by_side, intents.Join(), False, False),
    ],
)
def test_what_is_a_new_gathering(lobby, intent, at_once, after_a_lull):
    before = lobby()
    for now, is_anew in ((later(HOUR - 1), at_once), (later(HOUR), after_a_lull)):
        assert subscriptions.gathers_anew(before, do(before, DAN, intent, now), now) is is_anew


def test_it_rings_at_most_twice_in_any_day():
    twice = subscriptions.with_call(subscriptions.with_call((), NOW), later(HOUR))
    assert subscriptions.with_call(twice, later(DAY - 1)) is None
    again = subscriptions.with_call(twice, later(DAY))
    assert again == (later(HOUR).wall, later(DAY).wall)
    assert subscriptions.with_call(again, later(DAY + HOUR - 1)) is None
