from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from core import Outcome, Victory
from core.lobby import (
    Ending,
    Lobby,
    Moment,
    Presence,
    Refused,
    Settings,
    Why,
    deadlines,
    intents,
    playing,
    presence,
    public,
    seating,
)
from core.lobby.players import Alias
from core.lobby.public import Ticket, match_up
from core.results.weeks import end_of_week, points_won, week_of
from tests.core.lobbies import ADMIN, ANN, BOB, CAT, NOW, do, later


def table(*people):
    empty = Lobby("abcdefghijkl", None, Settings(), NOW, is_public=True)
    return public.deal(empty, [one.known_as(Alias(one.id, 27)) for one in people], 1, NOW)


def queue(sides):
    """One a second: c plays in chat, and a in the app."""
    return [Ticket(n, later(n), in_app=side == "a") for n, side in enumerate(sides)]


def matched(sides, room, seconds, is_whole=True):
    found = match_up(queue(sides), room, later(seconds), is_whole)
    numbers = [[one.person for one in some] for some in (*found.tables, found.waiting, found.held)]
    return numbers[:-2], *numbers[-2:]


@pytest.mark.parametrize(
    "sides, room, seconds, tables, waiting, held",
    [
        ("cac", 1, 14.9, [], [0, 1, 2], []),
        ("cac", 1, 15, [[0, 1, 2]], [], []),
        ("cacac", 2, 4, [[0, 1, 2, 3]], [4], []),
        ("cacac", 2, 18.9, [[0, 1, 2, 3]], [4], []),
        ("ccccc", 1, 99, [[0, 1, 2, 3]], [], [4]),
        ("cacaaca", 0, 6, [[1, 3, 4, 6]], [], [0, 2, 5]),
        ("aaaacccc", 1, 8, [[0, 1, 2, 3], [4, 5, 6, 7]], [], []),
        ("c", -1, 99, [], [], [0]),
    ],
)
def test_four_sit_down_at_once_and_fewer_after_15_seconds(
    sides, room, seconds, tables, waiting, held
):
    assert matched(sides, room, seconds) == (tables, waiting, held)


def test_no_computer_gets_a_seat_while_more_people_stand_behind():
    assert matched("cc", 1, 99, is_whole=False) == ([], [0, 1], [])


def test_a_wait_lapses_after_ten_minutes_even_if_the_bot_was_down():
    ticket = Ticket(1, NOW)
    assert not ticket.has_lapsed(later(599))
    assert ticket.has_lapsed(Moment(NOW.clock + 1, NOW.wall + 600))


def test_computers_fill_the_table_and_nobody_hosts_it():
    lobby = table(ANN)
    assert sorted(seat.player.is_person for seat in lobby.match.seats) == [False] * 3 + [True]
    assert (lobby.host, lobby.settings.turn_seconds) == (None, 30)
    assert lobby.match.game.rules.helicopter


@pytest.mark.parametrize("who", [ANN, CAT, ADMIN])
@pytest.mark.parametrize(
    "intent",
    [
        *(intents.Join(), intents.BeginJoining(), intents.Open(), intents.Rematch(1)),
        *(intents.PauseGame(), intents.Resume(), intents.TakeCrown(), intents.Manage()),
        *(intents.End(), intents.EndOrVote(), intents.VoteToEnd(), intents.Remove(BOB.id)),
    ],
)
def test_nobody_joins_pauses_ends_or_runs_it(who, intent):
    with pytest.raises(Refused) as refused:
        do(table(ANN, BOB), who, intent)
    assert refused.value.why is Why.PUBLIC_TABLE


def test_a_new_name_stays_behind_the_alias():
    renamed = replace(ANN, name="Annette", username="annette", language="ru")
    lobby = seating.update_player(table(ANN, BOB), renamed)
    assert "Ann" not in repr(lobby) and "annette" not in repr(lobby)
    assert (lobby.member(ANN.id).alias, lobby.member(ANN.id).language) == (Alias(1, 27), "ru")


def test_a_table_that_everyone_is_away_from_is_given_up_after_two_minutes():
    lobby = presence.set_presence(table(ANN), ANN.id, Presence.AWAY, NOW)
    assert not deadlines.catch_up(lobby, later(119)).match.ending
    assert deadlines.catch_up(lobby, later(120)).match.ending is Ending.DESERTED


def test_leaving_and_ending_on_autopilot_each_count_as_walking_out_once():
    dealt = table(ANN, BOB, CAT)
    left = do(dealt, ANN, intents.Leave())
    away = presence.set_presence(left, BOB.id, Presence.AWAY, NOW)
    steps = (dealt, left), (left, away), (away, playing.end(away, Ending.WON))
    assert [public.who_walks_out(*step) for step in steps] == [[ANN.id], [], [BOB.id]]


@pytest.mark.parametrize("apart, sits_out", [(3599, 180), (3600, 0)])
def test_the_second_walkout_in_an_hour_costs_three_minutes(apart, sits_out):
    once = public.with_walkout((), NOW)
    assert public.seconds_to_sit_out(once, NOW) == 0
    twice = public.with_walkout(once, later(apart))
    assert public.seconds_to_sit_out(twice, later(apart)) == sits_out
    assert public.seconds_to_sit_out(twice, later(apart + 180)) == 0


def test_aliases_begin_short_grow_longer_and_are_fit_for_children():
    numbers = [[one.number for one in islice(public.aliases(Random(n)), 9)] for n in range(300)]
    assert all(some[0] < 1000 < some[-1] for some in numbers)
    assert not any(bad in str(numbers) for bad in ("69", "88", "420", "666"))


def test_a_winner_gets_a_point_for_each_person_who_was_still_playing():
    lobby = presence.set_presence(table(ANN, BOB, CAT), CAT.id, Presence.AWAY, NOW)
    seats = lobby.match.seats
    points = {
        seat.player.id: points_won(seats, Outcome(number, Victory.ESCAPED))
        for number, seat in enumerate(seats)
    }
    assert points == {ANN.id: 1, BOB.id: 1, CAT.id: 0, -1: 0}
    assert points_won(seats, None) == 0


def test_a_week_ends_on_sunday_night_in_utc():
    monday = 1_799_020_800  # 4 January 2027
    assert week_of(monday) == week_of(monday - 1) + 1
    assert end_of_week(week_of(monday - 1)) == monday
