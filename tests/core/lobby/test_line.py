"""People beyond the seats: their line, and how they are dealt into games side by side."""

import pytest

from core import HouseRules
from core.lobby import Refused, Why, intents, line
from core.lobby.night import GameName
from tests.core.lobbies import ADMIN, ANN, BOB, CAT, gathered
from tests.core.nights import Night, guests


def refused(why):
    return pytest.raises(Refused, match=f"^{why.name}$")


def started(people, **settings):
    night = Night(people, **settings)
    night.do(people[0], intents.Start(seed=1))
    return night


@pytest.mark.parametrize(
    "count, sizes",
    [
        (7, ()),
        (8, (4, 4)),
        (9, (5, 4)),
        (14, (7, 7)),
        (15, (5, 5, 5)),
        (22, (6, 6, 5, 5)),
        (43, (7, 6, 6, 6, 6, 6, 6)),
        (49, (7,) * 7),
    ],
)
def test_everyone_is_dealt_into_as_few_and_as_even_games_as_can_be(count, sizes):
    assert line.even_split(gathered(*guests(count))) == sizes


def test_the_games_are_those_that_were_promised_and_each_has_a_name_of_its_own():
    night = Night(people := guests(16))
    night.split(by=people[-1])
    assert [len(game.match.people) for game in night.games] == [6, 5, 5]
    assert {one for game in night.games for one in game.match.people} == set(people)
    assert len({game.name for game in night.games} - {None}) == 3
    assert not night.lobby.queue and not night.lobby.is_open


def test_the_line_ends_at_42():
    night = Night(guests(49))
    assert len(night.lobby.line) == 42
    for intent in (intents.Join(), intents.BeginJoining()):
        with refused(Why.LINE_IS_FULL):
            night.do(ANN, intent)


def test_the_first_in_line_gets_a_seat_that_falls_free():
    night = Night(people := guests(9))
    night.do(people[2], intents.Leave())
    assert people[7] in night.lobby.people and night.lobby.line == (people[8],)


def test_the_line_is_seated_before_those_who_have_just_played():
    night = started(people := guests(9))
    assert set(night.lobby.match.people) == set(people[:7])
    night.play_out(night.lobby)
    assert night.lobby.is_open and list(night.lobby.queue) == people[7:] + people[:7]


def test_those_who_wait_start_another_game_as_soon_as_they_are_three():
    night = started(people := guests(9))
    with refused(Why.TOO_FEW_IN_LINE):
        night.do(people[8], intents.StartAnother(0))
    night.join([ANN])
    night.do(ANN, intents.StartAnother(0))
    assert set(night.where(ANN).match.people) == {*people[7:], ANN}
    assert night.lobby.name is GameName.MALL and not night.lobby.waiting


def test_a_second_tap_deals_nothing_more():
    night = started(guests(20))
    night.do(ADMIN, intents.StartAnother(0))
    with refused(Why.OUT_OF_DATE):
        night.do(ADMIN, intents.StartAnother(0))


def test_an_eighth_game_waits_for_one_of_the_seven_to_end():
    night = started(guests(7))
    for first in range(8, 26, 3):
        night.join(guests(3, first))
        night.do(ADMIN, intents.StartAnother(night.lobby.deals))
    night.join([ANN, BOB, CAT])
    with refused(Why.TOO_MANY_AT_ONCE):
        night.do(ANN, intents.StartAnother(night.lobby.deals))
    night.stop(night.game(GameName.SCHOOL))
    night.do(ANN, intents.StartAnother(night.lobby.deals))
    assert len(night.games) == 7 and night.where(ANN).name is GameName.SCHOOL


def test_someone_who_plays_beside_the_lobby_cannot_join_it():
    night = Night(people := guests(8))
    night.split()
    with refused(Why.ALREADY_PLAYING):
        night.join(people[:1])


def test_a_seat_that_was_left_cannot_be_taken_back_from_another_game():
    night = Night(people := guests(8))
    night.split()
    first = night.where(rover := people[0])
    night.do(rover, intents.Leave(), first)
    night.join([rover, ANN, BOB])
    night.do(ANN, intents.Start(seed=1))
    with refused(Why.ALREADY_PLAYING):
        night.do(rover, intents.Join(), first)

    night.do(rover, intents.Leave())
    night.do(rover, intents.Join(), first)
    with refused(Why.ALREADY_PLAYING):
        night.do(rover, intents.Join())


def test_latecomers_take_no_place_from_those_who_are_playing():
    night = Night(people := guests(15))
    night.split()
    with refused(Why.LINE_IS_FULL):
        night.join(guests(50, first=16))
    for game in night.games:
        night.stop(game)
    assert set(people) <= set(night.lobby.queue)


def test_a_duel_has_no_line_even_for_one_who_comes_back_to_it():
    night = started([ANN, BOB], rules=HouseRules(duel=True))
    with refused(Why.FULL):
        night.join([CAT])
    night.do(BOB, intents.Leave())
    night.join([CAT, BOB])
    assert night.lobby.match.is_attended_by(BOB.id) and not night.lobby.waiting
