"""The benchmark still plays. How fast is not a test's business."""

from bench.measures import MEASURES, Size


async def test_the_measure_of_memory_plays_a_game_and_finds_its_keys():
    [row] = [row async for row in MEASURES["redis"](Size(scale=0.05))]
    assert "5 moves" in row.measure
    assert row.value > 0
