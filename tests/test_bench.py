"""The benchmark still plays. How fast is not a test's business."""

import pytest

from bench.crowd import Crowd
from bench.measures import MEASURES, Size
from bench.public_tables import seated_through_a_kill

pytestmark = pytest.mark.slow


async def test_a_party_plays_a_game_and_its_rematch_and_notes_each_wait(play, tg):
    crowd = Crowd(tg)
    party = await crowd.party(3)
    for _ in range(2):
        await party.start()
        while await party.move():
            pass
    assert (await play.stored(party.group)).games == 2
    assert len(crowd.notes.turn_waits) == crowd.notes.moves - 2


async def test_the_measure_of_memory_plays_a_game_and_finds_its_keys():
    [row] = [row async for row in MEASURES["redis"](Size(scale=0.05))]
    assert "5 moves" in row.measure
    assert row.value > 0


async def test_a_rush_for_public_tables_seats_each_once_though_a_replica_is_killed():
    row = await seated_through_a_kill(Size(scale=0.08))
    assert row.value == 80
